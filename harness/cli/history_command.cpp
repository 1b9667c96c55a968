#include "cli/command.hpp"
#include "history/documents.hpp"
#include "run/console.hpp"

namespace skyproof::cli {
namespace {

Exit showHistory(const Arguments& arguments) {
    const auto out = arguments.path("--out").value_or("skyproof-out/history");
    const history::History found = history::historyOf(history::readRuns(arguments.paths("RUN")));
    history::writeFolder(found, out);

    for (const std::string& warning : found.warnings) run::warn(warning);
    if (arguments.has("--json")) {
        run::printText(serial::layOut(history::jsonOf(found)));
    } else {
        run::print("{}Report: {}\n", history::textOf(found), (out / history::kPageName).string());
    }
    return found.endsWorse() ? Exit::Failed : Exit::Passed;
}

}  // namespace

Command historyCommand() {
    return {"history",
            "Find the runs at which times and counts stepped, slow drift, and when each picture changed",
            {
                {"RUN", "", "Run folders or their reports, oldest first", Count::OneOrMore},
                {"--out", "DIR", "Where history.html goes (skyproof-out/history)"},
                {"--json", "", "Print history.json instead of the summary"},
            },
            {{"Every run that CI has kept, in folders that are named by date", "runs/*"}},
            showHistory};
}

}  // namespace skyproof::cli
