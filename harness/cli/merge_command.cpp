#include <algorithm>

#include "cli/command.hpp"
#include "report/digest.hpp"
#include "run/merge.hpp"
#include "run/problems.hpp"
#include "run/result_table.hpp"

namespace skyproof::cli {
namespace {

Exit mergeRuns(const Arguments& arguments) {
    const auto out = arguments.path("--out").value_or("skyproof-out/merge");
    const report::Report report = run::mergeShards(arguments.paths("RUN_DIR"), out);

    std::size_t longestName = 0;
    for (const std::string& name : report.selected) longestName = std::max(longestName, name.size());
    run::ResultTable table(longestName);
    for (const report::Checkpoint& checkpoint : report.checkpoints) table.printRows(checkpoint);
    run::tellProblems(report::flawsOf(report));
    run::printSummary(report, out);
    return report.status == report::RunStatus::Pass ? Exit::Passed : Exit::Failed;
}

}  // namespace

Command mergeCommand() {
    return {"merge",
            "Join the shards of a run into one run folder",
            {
                {"RUN_DIR", "", "The run folder of every shard", Count::OneOrMore},
                {"--out", "DIR", "The joined run folder (skyproof-out/merge)"},
            },
            {{"After four jobs have each run one --shard", "shard-1 shard-2 shard-3 shard-4 --out run"}},
            mergeRuns};
}

}  // namespace skyproof::cli
