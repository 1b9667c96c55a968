#include "cli/shared_options.hpp"
#include "run/console.hpp"
#include "run/listing.hpp"

namespace skyproof::cli {
namespace {

Exit listCheckpoints(const Arguments& arguments) {
    const manifest::Manifest suite = manifest::load(*arguments.path("MANIFEST"), pathsFrom(arguments));
    if (arguments.has("--json")) {
        run::printText(run::listingOf(suite));
    } else {
        for (const auto& checkpoint : suite.checkpoints) run::print("{}\n", checkpoint.name);
    }
    return Exit::Passed;
}

}  // namespace

Command listCommand() {
    return {"list",
            "Check a manifest, and print the names of its checkpoints",
            join({{{"MANIFEST", "", "The manifest", Count::Required},
                   {"--golden", "DIR", "The golden folder, in place of the manifest's"},
                   {"--json", "", "Print each checkpoint with its view resolved; this reads the data"}},
                  dataOptions()}),
            {{"Find the mistakes in a manifest without drawing anything", "manifests/demo.json"}},
            listCheckpoints};
}

}  // namespace skyproof::cli
