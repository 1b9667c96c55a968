#include "files/files.hpp"

#include <csignal>

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <unistd.h>

#include <skyproof/error.hpp>

#include "files/output_folder.hpp"
#include "files/text.hpp"
#include "formats/text.hpp"
#include "support/files.hpp"

namespace skyproof {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::string decoded(std::string_view bytes) {
    return formats::decodeText(std::as_bytes(std::span(bytes)), "a.txt");
}

TEST(Text, EveryEncodingGivesTheSameUtf8) {
    for (const auto bytes : {"aé\U0001F319"sv,
                             "\xEF\xBB\xBF"
                             "aé\U0001F319"sv,
                             "\xFF\xFE"
                             "a\0\xE9\0\x3C\xD8\x19\xDF"sv,
                             "a\0\xE9\0\x3C\xD8\x19\xDF"sv, "\xFE\xFF\0a\0\xE9\xD8\x3C\xDF\x19"sv,
                             "\xFF\xFE\0\0a\0\0\0\xE9\0\0\0\x19\xF3\x01\0"sv}) {
        EXPECT_EQ(decoded(bytes), "aé\U0001F319");
    }
}

TEST(Text, OtherBytesAreRefusedAtTheirLine) {
    for (const auto bytes : {"a\n\xE9lwynn"sv, "a\n\xC0\x80"sv, "a\0\n\0\x3C\xD8"sv, "a\0\n\0b"sv}) {
        EXPECT_THAT([&] { decoded(bytes); }, ThrowsMessage<InputError>(HasSubstr("a.txt:2:")));
    }
}

TEST(Text, GlobsIgnoreCaseAndTheDirectionOfSlashes) {
    EXPECT_TRUE(files::matchesGlob("tileset/*.bl?", "Tileset\\Elwynn\\Grass.BLP"));
    EXPECT_TRUE(files::matchesGlob("*a*b*", "aab"));
    EXPECT_FALSE(files::matchesGlob("*.blp", "a.blp.bak"));
    EXPECT_FALSE(files::matchesGlob("a?", "a"));
}

TEST(Text, ANumberMustFillItsText) {
    EXPECT_EQ(files::parseNumber(" +1.5e1"), 15);
    for (const char* wrong : {"", "1,5", "nan", "inf", "1e999", "+-1", "2x"})
        EXPECT_FALSE(files::parseNumber(wrong)) << wrong;
}

class Files : public testing::Test {
protected:
    std::string textOf(const std::string& name) const { return files::readText(folder_.path() / name, 100); }

    test::ScratchFolder folder_;
};

TEST_F(Files, AFileOverTheLimitIsRefused) {
    const auto file = folder_.put("five", "12345");
    EXPECT_EQ(files::read(file, 5).size(), 5);
    EXPECT_THAT([&] { files::read(file, 4); }, ThrowsMessage<InputError>(HasSubstr("larger than the limit")));
    EXPECT_THROW(files::read(folder_.path(), 1 << 20), InputError);
}

TEST_F(Files, AFullDiskIsTheMachinesFaultAndLeavesTheOldFileWhole) {
    const auto file = folder_.put("golden.png", "old");
    rlimit usual{};
    ::getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tiny{8, usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    ::setrlimit(RLIMIT_FSIZE, &tiny);
    EXPECT_THROW(files::write(file, "more than eight bytes"), MachineError);
    ::setrlimit(RLIMIT_FSIZE, &usual);

    EXPECT_EQ(textOf("golden.png"), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder_.path()), {}), 1);
}

TEST_F(Files, ANameCannotLeaveItsRoot) {
    const auto root = folder_.put("root/a/b", "").parent_path().parent_path();
    fs::create_directory_symlink(folder_.path(), root / "link");
    EXPECT_EQ(files::within(root, "a/../a/b"), root / "a/b");
    for (const std::string& name :
         {std::string("../x"), (folder_.path() / "x").string(), std::string("link/x"), std::string()}) {
        EXPECT_THROW(files::within(root, name), InputError) << name;
    }
}

TEST_F(Files, AnOutputFolderLosesItsOwnOldFilesAndNoneOfTheUsers) {
    folder_.put("thesis.txt", "mine");
    files::OutputFolder(folder_.path()).write("captures/old.png", "stale");
    folder_.put("captures/notes.txt", "mine too");

    files::OutputFolder out(folder_.path());
    EXPECT_FALSE(fs::exists(folder_.path() / "captures/old.png"));
    EXPECT_THROW(out.write("thesis.txt", "report"), InputError);
    EXPECT_EQ(textOf("thesis.txt") + textOf("captures/notes.txt"), "minemine too");
    EXPECT_THAT([&] { files::OutputFolder{folder_.path()}; }, ThrowsMessage<InputError>(HasSubstr("another skyproof")));
}

TEST_F(Files, AnOutputFolderLosesTheStagedFilesOfDeadProcessesOnly) {
    files::OutputFolder(folder_.path()).claim("captures/a.png");
    const auto dead = folder_.put("captures/.skyproof-2000000000-0.part", "");
    const auto live = folder_.put("captures/.skyproof-" + std::to_string(::getpid()) + "-999.part", "");
    const files::OutputFolder out(folder_.path());
    EXPECT_FALSE(fs::exists(dead));
    EXPECT_TRUE(fs::exists(live));
}

TEST_F(Files, AnOutputFolderDeletesAndWritesNothingThroughALink) {
    const fs::path root = folder_.path() / "out";
    files::OutputFolder(root).write("captures/a.png", "ours");
    fs::rename(root / "captures", folder_.path() / "kept");
    fs::create_directory_symlink("../kept", root / "captures");
    files::OutputFolder out(root);
    EXPECT_THAT([&] { out.write("captures/a.png", "new"); }, ThrowsMessage<InputError>(HasSubstr("a link")));
    EXPECT_EQ(textOf("kept/a.png"), "ours");
}

}  // namespace
}  // namespace skyproof
