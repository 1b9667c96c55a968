// What the program says of itself.
#include <sstream>

#include "program.hpp"

namespace skyproof {
namespace {

using testing::HasSubstr;

class Help : public test::Program {
protected:
    std::vector<std::string> commandNames() const {
        const std::string help = expectExit(0, {"--help"}).out;
        std::istringstream lines(help.substr(help.find("Subcommands:\n")));
        std::vector<std::string> names;
        for (std::string line; std::getline(lines, line) && !line.empty();) {
            if (line.find_first_not_of(' ') == 2) names.push_back(line.substr(2, line.find(' ', 2) - 2));
        }
        return names;
    }
};

TEST_F(Help, EveryCommandHasExamplesCompletionsAndAPlaceInTheManual) {
    const std::vector names = commandNames();
    ASSERT_THAT(names, testing::IsSupersetOf({"run", "approve", "sweep"}));
    const std::string manual = test::textOf(test::sourceFolder() / "docs/commands.md");
    for (const std::string& name : names) {
        EXPECT_THAT(expectExit(0, {name, "--help"}).out, HasSubstr("\n    skyproof " + name + " "));
        EXPECT_THAT(manual, HasSubstr("`" + name));
    }
    for (const char* shell : {"bash", "zsh", "fish"}) {
        const std::string script = expectExit(0, {"completion", shell}).out;
        for (const std::string& name : names) EXPECT_THAT(script, HasSubstr(name)) << shell;
        EXPECT_THAT(script, HasSubstr("images-only")) << shell;
    }
}

TEST_F(Help, TheVersionHasThreeNumbers) {
    EXPECT_THAT(expectExit(0, {"--version"}).out, testing::MatchesRegex("skyproof [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

}  // namespace
}  // namespace skyproof
