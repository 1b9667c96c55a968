#include "cli/command.hpp"

namespace skyproof::cli {

// Each is defined in the file of its name, such as diff_command.cpp.
Command demoCommand();

std::vector<Command> commands() {
    return {
        // One a line.
        demoCommand(),
    };
}

}  // namespace skyproof::cli
