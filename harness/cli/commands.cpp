#include "cli/command.hpp"

namespace skyproof::cli {

// Each is defined in the file of its name, such as diff_command.cpp.
Command diffCommand();
Command listCommand();
Command completionCommand();
Command demoCommand();
Command devicesCommand();
Command renderCommand();
Command probeCommand();
Command initCommand();

std::vector<Command> commands() {
    return {
        // One a line.
        diffCommand(), probeCommand(), initCommand(), listCommand(), demoCommand(), devicesCommand(), completionCommand(),
    };
}

}  // namespace skyproof::cli
