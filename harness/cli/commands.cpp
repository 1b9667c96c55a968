#include "cli/command.hpp"

namespace skyproof::cli {

// Each is defined in the file of its name, such as diff_command.cpp.
Command diffCommand();
Command demoCommand();
Command devicesCommand();
Command renderCommand();

std::vector<Command> commands() {
    return {
        // One a line.
        diffCommand(),
        demoCommand(),
        devicesCommand(),
    };
}

}  // namespace skyproof::cli
