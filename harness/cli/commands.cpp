#include "cli/command.hpp"

namespace skyproof::cli {

// Each command is defined in its own file, such as diff_command.cpp.
Command runCommand();
Command approveCommand();
Command mergeCommand();
Command historyCommand();
Command sweepCommand();
Command diffCommand();
Command listCommand();
Command completionCommand();
Command demoCommand();
Command devicesCommand();
Command renderCommand();
Command probeCommand();
Command initCommand();
Command checkCommand();
Command changesCommand();
Command overviewCommand();

std::vector<Command> commands() {
    return {
        // clang-format off
        runCommand(),
        approveCommand(),
        mergeCommand(),
        historyCommand(),
        renderCommand(),
        sweepCommand(),
        diffCommand(),
        probeCommand(),
        checkCommand(),
        changesCommand(),
        overviewCommand(),
        initCommand(),
        listCommand(),
        demoCommand(),
        devicesCommand(),
        completionCommand(),
        // clang-format on
    };
}

}  // namespace skyproof::cli
