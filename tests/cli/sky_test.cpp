#include <cstdlib>

#include "program.hpp"

namespace skyproof::test {
namespace {

class SkyGoldens : public Program {
protected:
    /// The outcome of comparing a changed view of a checkpoint with that checkpoint's golden.
    void expectVerdict(int exit, const std::string& name, Arguments changes) const {
        changes.insert(changes.begin(), {"render", manifest_, name, "-o", "changed.png"});
        expectExit(0, changes);
        expectExit(exit, {"diff", sourceFolder() / "golden/sky" / (name + ".png"), "changed.png"});
    }

    const std::string manifest_ = sourceFolder() / "manifests/sky.json";
};

TEST_F(SkyGoldens, AllPass) {
    expectExit(0, {"run", manifest_, "--images-only", "--out", "run"});
}

TEST_F(SkyGoldens, CatchMissingStarsAndAMoonThatIsADayLate) {
    expectVerdict(1, "stars", {"--set", R"(hide=["stars", "horizon", "terrain", "liquids", "doodads", "buildings"])"});
    // The stars are turned back by the day's drift, so that only the moons differ.
    expectVerdict(1, "moons-first-quarter", {"--day", "8", "--time", "00:00", "--set", "sky.yawOffset=-0.825"});
}

TEST_F(SkyGoldens, PassOnAnotherRasteriser) {
    setenv("GALLIUM_DRIVER", "softpipe", 1);
    for (const char* name : {"stars", "sun-and-flare"}) expectVerdict(0, name, {"--device", "software"});
    unsetenv("GALLIUM_DRIVER");
}

}  // namespace
}  // namespace skyproof::test
