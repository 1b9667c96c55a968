#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "cli/labels.hpp"
#include "cli/shared_options.hpp"
#include "files/files.hpp"
#include "files/text.hpp"
#include "report/digest.hpp"
#include "run/console.hpp"
#include "run/problems.hpp"
#include "run/result_table.hpp"
#include "run/run_folder.hpp"
#include "run/runner.hpp"

namespace skyproof::cli {
namespace {

constexpr int kMostShards = 1000;

void refuseTogether(const Arguments& arguments, std::initializer_list<const char*> these,
                    std::initializer_list<const char*> those, std::string_view reason) {
    for (const char* one : these) {
        for (const char* other : those) {
            if (!arguments.has(one) || !arguments.has(other)) continue;
            throw InputError(fmt::format("{} cannot go with {}: {}", one, other, reason));
        }
    }
}

std::optional<report::Shard> shardFrom(const Arguments& arguments) {
    const auto parts = arguments.numbers("--shard", "I/N", "/");
    if (!parts) return {};
    const double index = parts->at(0), count = parts->at(1);
    if (index < 1 || index > count || count > kMostShards || index != std::floor(index) || count != std::floor(count)) {
        arguments.refuse("--shard", fmt::format("I/N, with I from 1 to N, and N at most {}", kMostShards));
    }
    return report::Shard{int(index), int(count)};
}

Pacing pacingFrom(const Arguments& arguments) {
    const auto* found = std::ranges::find(report::kPacingNames, arguments.text("--pacing").value_or("lockstep"));
    if (found == report::kPacingNames.end()) arguments.refuse("--pacing", "lockstep or realtime");
    const auto pacing = Pacing(found - report::kPacingNames.begin());
    if (pacing == Pacing::Realtime) {
        refuseTogether(arguments, {"--pacing"}, {"--against", "--against-shaders"},
                       "rounds need lockstep's equal frames");
    }
    return pacing;
}

std::optional<std::string> deviceClassFrom(const Arguments& arguments) {
    const auto name = arguments.text("--device-class");
    if (name && !manifest::isValidName(*name))
        arguments.refuse("--device-class", R"(letters, digits, ".", "_" and "-")");
    return name ? std::optional(files::lowerCase(*name)) : std::nullopt;
}

std::optional<report::Report> baselineFrom(const Arguments& arguments, const std::filesystem::path& out) {
    const auto path = arguments.path("--baseline");
    if (!path) return {};
    std::error_code ignored;
    const auto file = std::filesystem::is_directory(*path, ignored) ? *path / run::kReportName : *path;
    report::Report baseline = report::readReport(file);
    if (std::ranges::all_of(baseline.checkpoints, [](const auto& checkpoint) { return checkpoint.passes.empty(); })) {
        arguments.refuse("--baseline", "the report of a run with timed passes");
    }
    if (files::OutputFolder::wouldDelete(out, file)) {
        arguments.refuse("--baseline", "a report that this run does not replace; move it, or give another --out");
    }
    return baseline;
}

/// The command line that makes `program` run the same manifest on the same data and device.
std::vector<std::string> buildCommandFrom(const Arguments& arguments, const std::string& program,
                                          const char* shadersFlag) {
    std::vector<std::string> line{program, "run", *arguments.path("MANIFEST")};
    for (const char* flag : {"--data", "--overlay", "--device", "--workers", "--budget"}) {
        for (const std::string& value : arguments.all(flag)) line.insert(line.end(), {flag, files::withHome(value)});
    }
    for (const std::string& assignment : arguments.all("--set")) line.insert(line.end(), {"--set", assignment});
    if (const auto shaders = arguments.path(shadersFlag)) line.insert(line.end(), {"--shaders", *shaders});
    return line;
}

std::optional<run::BuildComparison> buildComparisonFrom(const Arguments& arguments) {
    if (!arguments.has("--against") && !arguments.has("--against-shaders")) {
        if (arguments.has("--repeat")) throw InputError("--repeat counts the rounds of --against or --against-shaders");
        if (arguments.has("--against-timeout"))
            throw InputError("--against-timeout limits the rounds of --against or --against-shaders");
        return {};
    }
    const auto shaders = arguments.path("--against-shaders");
    if (std::error_code ignored; shaders && !std::filesystem::is_directory(*shaders, ignored)) {
        arguments.refuse("--against-shaders", "a copy of the folder shaders/");
    }
    const std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe");
    run::BuildComparison builds{
        .theirs = buildCommandFrom(arguments, arguments.path("--against").value_or(self), "--against-shaders"),
        .ours = buildCommandFrom(arguments, self, "--shaders")};
    builds.rounds = arguments.integer("--repeat", 2, 1000).value_or(builds.rounds);
    if (const auto seconds = arguments.number("--against-timeout", 0.01, 1e6))
        builds.timeout = std::chrono::duration<double>(*seconds);
    return builds;
}

run::RunOptions runOptionsFrom(const Arguments& arguments) {
    refuseTogether(arguments, {"--images-only"}, {"--baseline", "--against", "--against-shaders", "--trace"},
                   "no frame is timed");
    refuseTogether(arguments, {"--captures"}, {"--against", "--against-shaders", "--trace", "--frames"},
                   "no frame is drawn");
    const std::filesystem::path out = arguments.path("--out").value_or("skyproof-out/run");
    run::RunOptions options{.program = SKYPROOF_VERSION,
                            .out = out,
                            .filters = arguments.all("--filter"),
                            .tags = arguments.all("--tag"),
                            .budgets = arguments.all("--budget"),
                            .shard = shardFrom(arguments),
                            .labels = labelsFrom(arguments),
                            .headless = drawOptionsFrom(arguments),
                            .deviceClass = deviceClassFrom(arguments),
                            .imagesOnly = arguments.has("--images-only"),
                            .captures = arguments.path("--captures"),
                            .frames = arguments.path("--frames"),
                            .isRound = std::getenv(run::kRoundVariable) != nullptr,
                            .embedReferences = arguments.has("--embed-references"),
                            .pacing = pacingFrom(arguments),
                            .trace = arguments.path("--trace"),
                            .baseline = baselineFrom(arguments, out),
                            .builds = buildComparisonFrom(arguments)};
    options.maxSlowdown = arguments.number("--max-slowdown", 1, 1000).value_or(options.maxSlowdown);
    return options;
}

Exit runSuite(const Arguments& arguments) {
    const run::RunOptions options = runOptionsFrom(arguments);
    manifest::PathOverrides paths = pathsFrom(arguments);
    // Judging another renderer's pictures reads no world, so the manifest's data need not be here.
    if (options.captures) paths.data = {manifest::kDemoWorld};
    const manifest::Manifest manifest = manifest::load(*arguments.path("MANIFEST"), paths, assignmentsFrom(arguments));

    const bool json = arguments.has("--json");
    std::size_t longestName = 0;
    for (const auto& checkpoint : manifest.checkpoints) longestName = std::max(longestName, checkpoint.name.size());
    run::ResultTable table(longestName);
    const report::Report report = run::runManifest(manifest, options, [&](const report::Checkpoint& checkpoint) {
        if (!json) table.printRows(checkpoint);
    });
    run::tellProblems(report::flawsOf(report));
    if (json) {
        for (const std::string& notice : report::noticesOf(report)) run::note("note: " + notice);
        run::printText(report::toJson(report));
    } else {
        run::printSummary(report, options.out);
    }
    return report.status == report::RunStatus::Pass ? Exit::Passed : Exit::Failed;
}

}  // namespace

Command runCommand() {
    const Options own{
        {"MANIFEST", "", "The checkpoints to run", Count::Required},
        {"--out", "DIR", "The run folder (skyproof-out/run)"},
        {"--golden", "DIR", "The golden folder, in place of the manifest's"},
        {"--filter", "GLOB", "Only checkpoints whose names match", Count::Any},
        {"--tag", "TAG", "Only checkpoints with this tag", Count::Any},
        {"--budget", "NAME", "Only this one of the manifest's budgets", Count::Any},
        {"--set", "FIELD=JSON", "Change a field of every checkpoint, such as tolerance=exact", Count::Any},
        {"--shard", "I/N", "Only the I-th of N parts; `merge` joins them"},
        {"--label", "KEY=VALUE", "Keep this in the report for `history`; CI services give the label commit",
         Count::Any},
        {"--images-only", "", "Compare pictures, and time nothing"},
        {"--captures", "DIR", "Judge another renderer's pictures and frame times, instead of drawing"},
        {"--frames", "DIR", "Write every frame of each flight, as DIR/NAME/0000.png onwards"},
        {"--device-class", "NAME", "The class for per-device goldens and limits, in place of the driver's"},
        {"--embed-references", "", "Copy reference screenshots into the run folder"},
        {"--pacing", "lockstep|realtime", "Whether a frame waits for what it is due to upload (lockstep)"},
        {"--baseline", "REPORT", "Fail if draws, triangles or uploads grew since that report"},
        {"--against", "PROGRAM", "Fail if this build is slower than that one"},
        {"--against-shaders", "DIR", "Fail if this build is slower than it is with those shaders"},
        {"--repeat", "N", "Rounds for --against and --against-shaders (9); more follow while noise hides the verdict"},
        {"--against-timeout", "SECONDS", "The longest that either build may take over one round (600)"},
        {"--max-slowdown", "RATIO", "The most growth that passes (1.10)"},
        {"--trace", "FILE", "Write every frame's sections, for Perfetto"},
        {"--json", "", "Print report.json instead of the table"},
    };
    return {"run",
            "Draw a manifest's checkpoints, time them, and compare them with their goldens",
            join({own, dataOptions(), drawOptions()}),
            {{"Everything", "manifests/demo.json"},
             {"The pictures alone, with your edited files on top", "suite.json --images-only --overlay my-patch"},
             {"One of four CI jobs", "suite.json --device gpu --shard 2/4 --out shard-2"},
             {"Whether this build is slower than the last release", "suite.json --against old/bin/skyproof"}},
            runSuite};
}

}  // namespace skyproof::cli
