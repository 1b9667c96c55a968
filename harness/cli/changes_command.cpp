#include "changes/documents.hpp"
#include "changes/review.hpp"
#include "cli/shared_options.hpp"
#include "run/console.hpp"

namespace skyproof::cli {
namespace {

Exit reviewChanges(const Arguments& arguments) {
    const bool listsOnly = arguments.has("--list");
    if (listsOnly && arguments.has("--suite"))
        throw InputError("--suite cannot go with --list: only drawing the suite tells what it sees");
    std::optional<manifest::Manifest> suite;
    // The suite is drawn from each side's data, so its own data and goldens need not be here.
    if (const auto file = arguments.path("--suite"))
        suite = manifest::load(*file, {.data = {manifest::kDemoWorld}, .golden = ""});
    const changes::ReviewOptions options{
        .program = SKYPROOF_VERSION,
        .out = arguments.path("--out").value_or("skyproof-out/changes"),
        .draw = drawOptionsFrom(arguments),
        .overrides = assignmentsFrom(arguments),
        .mostViews = std::size_t(arguments.integer("--max-views", 1, 10'000).value_or(100)),
        .suite = suite ? &*suite : nullptr};

    const changes::Revisions revisions(arguments.paths("--data"),
                                       {arguments.paths("--before"), arguments.paths("--after")},
                                       arguments.paths("--overlay"));
    changes::ChangeSet set = changes::findChanges(revisions, arguments.all("--map"));
    if (!listsOnly) changes::review(revisions, set, options);

    if (arguments.has("--json")) {
        run::printText(serial::layOut(changes::jsonOf(set, suite.has_value())));
    } else {
        run::printText(changes::textOf(set, suite.has_value()));
        if (!listsOnly) run::print("Report: {}\n", (options.out / "report.html").string());
    }
    return set.changes.empty() ? Exit::Passed : Exit::Failed;
}

}  // namespace

Command changesCommand() {
    const Options own{
        {"--before", "PATH", "The data before the change: a folder or an MPQ, laid over --data", Count::OneOrMore},
        {"--after", "PATH", "The data after the change", Count::OneOrMore},
        {"--map", "MAP", "A map's id or folder name; without it, every map that a changed file may touch", Count::Any},
        {"--suite", "MANIFEST", "Also say which of this manifest's checkpoints show each change"},
        {"--list", "", "Only list the changes; this needs no GL, and writes nothing"},
        {"--max-views", "N", "The most views to keep (100); the largest changes come first"},
        {"--out", "DIR", "The run folder (skyproof-out/changes)"},
        {"--set", "FIELD=JSON", "Change a field of every view, such as size=[1280,720]", Count::Any},
        {"--json", "", "Print changes.json instead of the list"},
    };
    const Options base{{"--data", "PATH",
                        "What lies under both sides, such as a client's Data folder; nothing by default", Count::Any}};
    return {"changes",
            "Find what differs between two revisions of the data, and draw each change before and after",
            join({own, dataOptions(), base, drawOptions()}),
            {{"A pull request's two checkouts, with no client", "--before main --after branch"},
             {"Two patches over a client, and what your goldens miss",
              "--data ~/wow/Data --before old.MPQ --after new.MPQ --suite island.json"}},
            reviewChanges};
}

}  // namespace skyproof::cli
