#include "program.hpp"

namespace skyproof::test {

Finished Program::expectExit(int exit, const Arguments& arguments) const {
    Finished finished = start(arguments).finish();
    EXPECT_EQ(finished.exitCode, exit) << testing::PrintToString(arguments) << '\n' << finished.out << finished.err;
    return finished;
}

Process Program::start(Arguments arguments, const Arguments& through) const {
    arguments.insert(arguments.begin(), SKYPROOF_PROGRAM);
    arguments.insert(arguments.begin(), through.begin(), through.end());
    return Process(arguments, {}, folder_.path());
}

}  // namespace skyproof::test
