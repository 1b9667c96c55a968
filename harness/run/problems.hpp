// Reports problems in the world's data on the terminal.
#pragma once

#include <vector>

#include <skyproof/problem.hpp>

namespace skyproof::run {

/// Prints each problem once, on standard error. When many files share a flaw, it names a few and counts the rest.
void tellProblems(std::vector<Problem> problems);

}  // namespace skyproof::run
