#include "cli/command.hpp"

namespace skyproof::cli {

// Each is defined in the file of its name, such as diff_command.cpp.

std::vector<Command> commands() {
    return {
        // One a line.
    };
}

}  // namespace skyproof::cli
