// What the terminal is told of imperfect data.
#pragma once

#include <vector>

#include <skyproof/problem.hpp>

namespace skyproof::run {

/// Says each problem once, on standard error. Past a few files with the same flaw, it gives their number.
void tellProblems(std::vector<Problem> problems);

}  // namespace skyproof::run
