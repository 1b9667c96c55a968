#include <algorithm>

#include "cli/command.hpp"
#include "run/approve.hpp"

namespace skyproof::cli {
namespace {

std::optional<Layer> onlyCauseFrom(const Arguments& arguments) {
    const auto name = arguments.text("--only-cause");
    if (!name) return {};
    const auto* found = std::ranges::find(kLayerNames, *name);
    if (found != kLayerNames.end()) return Layer(found - kLayerNames.begin());
    std::string layers = "one of";
    for (const std::string_view layer : kLayerNames) layers.append(" ").append(layer);
    arguments.refuse("--only-cause", layers);
}

Exit approveRun(const Arguments& arguments) {
    const bool allTaken = run::approve({.runFolder = *arguments.path("RUN_DIR"),
                                        .names = arguments.all("NAME"),
                                        .golden = arguments.path("--golden"),
                                        .all = arguments.has("--all"),
                                        .prune = arguments.has("--prune"),
                                        .forDevice = arguments.has("--for-device"),
                                        .dryRun = arguments.has("--dry-run"),
                                        .onlyCause = onlyCauseFrom(arguments),
                                        .shared = arguments.has("--shared"),
                                        .message = arguments.text("--message").value_or("")});
    return allTaken ? Exit::Passed : Exit::Failed;
}

}  // namespace

Command approveCommand() {
    return {"approve",
            "Make a run's captures the goldens, without drawing",
            {
                {"RUN_DIR", "", "A run folder, from this machine or another", Count::Required},
                {"NAME", "", "Only these checkpoints; otherwise those whose picture failed or is new", Count::Any},
                {"--golden", "DIR", "The golden folder, in place of the one that the run compared with"},
                {"--all", "", "Also rewrite the goldens that passed"},
                {"--prune", "", "Delete goldens that no checkpoint is named for"},
                {"--for-device", "", "Store them for this run's device class only"},
                {"--shared", "", "Store them for every device, even where the run compared with its own"},
                {"--message", "TEXT", "Why they changed; it is kept in their records"},
                {"--only-cause", "LAYER", "Only checkpoints where nothing but this layer changed"},
                {"--dry-run", "", "Say what would change, and change nothing"},
            },
            {{"Accept the last run", "skyproof-out/run"},
             {"See what a CI artifact would change", "~/Downloads/skyproof-run --dry-run"},
             {"Accept new clouds, and nothing else", "skyproof-out/run --only-cause clouds"}},
            approveRun};
}

}  // namespace skyproof::cli
