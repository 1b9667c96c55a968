#include "cli/program.hpp"

namespace skyproof::test {
namespace {

using DemoCommand = Program;

TEST_F(DemoCommand, LeavesAFolderOfOtherFilesAloneUnlessForced) {
    folder_.put("mine/DBFilesClient/Map.dbc", "my own table");
    folder_.put("mine/notes.txt", "my notes");
    EXPECT_THAT(expectExit(2, {"demo", "mine"}).err, testing::HasSubstr("--force"));
    EXPECT_EQ(textOf("mine/DBFilesClient/Map.dbc"), "my own table");

    expectExit(0, {"demo", "mine", "--tiles", "1", "--force"});
    EXPECT_THAT(textOf("mine/DBFilesClient/Map.dbc"), testing::StartsWith("WDBC"));
    EXPECT_EQ(textOf("mine/notes.txt"), "my notes");
    EXPECT_TRUE(exists("mine/World/Maps/Lanternvale/Lanternvale_32_32.adt"));
    EXPECT_FALSE(exists("mine/World/Maps/Lanternvale/Lanternvale_31_32.adt"));
}

TEST_F(DemoCommand, RefusesAWrongSizeOrAFileBeforeWritingAnything) {
    EXPECT_THAT(expectExit(2, {"demo", "world", "--tiles", "65"}).err, testing::HasSubstr("--tiles"));
    EXPECT_FALSE(exists("world"));
    folder_.put("file", "text");
    EXPECT_THAT(expectExit(2, {"demo", "file"}).err, testing::HasSubstr("not a folder"));
}

}  // namespace
}  // namespace skyproof::test
