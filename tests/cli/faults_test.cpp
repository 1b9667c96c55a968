// Kills, full disks and bare machines.
#include <csignal>
#include <thread>

#include "compare/picture_file.hpp"
#include "program.hpp"
#include "support/pictures.hpp"

namespace skyproof {
namespace {

/// Goldens of one set of pictures, and a run that has judged another set.
class FaultyApproval : public test::Program {
protected:
    static constexpr int kCheckpoints = 24;

    void SetUp() override {
        nlohmann::json suite{{"golden", "golden"}, {"defaults", {{"map", 0}, {"position", {0, 0, 0}}}}};
        for (int i = 0; i < kCheckpoints; ++i) suite["checkpoints"].push_back({{"name", std::to_string(i)}});
        folder_.put("suite.json", suite.dump());
        for (const int generation : {0, 1}) {
            if (generation > 0) expectExit(0, {"approve", "out"});
            for (int i = 0; i < kCheckpoints; ++i) compare::writePng(path(fileOf("shots", i)), shot(i, generation));
            expectExit(1, judging_);
        }
    }

    /// The later ones are larger.
    static Image shot(int index, int generation) { return test::noisePicture({8 + 4 * index, 32}, generation + 1); }
    static std::string fileOf(const std::string& folder, int index) {
        return folder + "/" + std::to_string(index) + ".png";
    }

    /// The test fails if a golden is neither old nor new.
    int countRenewed() const {
        int renewed = 0;
        for (int i = 0; i < kCheckpoints; ++i) {
            const Image golden = compare::readPicture(path(fileOf("golden", i)));
            renewed += int(golden.pixels == shot(i, 1).pixels);
            EXPECT_TRUE(golden.pixels == shot(i, 0).pixels || golden.pixels == shot(i, 1).pixels) << i;
        }
        return renewed;
    }

    void expectApprovingAgainToFinish() const {
        expectExit(0, {"approve", "out"});
        EXPECT_EQ(countRenewed(), kCheckpoints);
        expectExit(0, judging_);
    }

    const Arguments judging_{"run", "suite.json", "--captures", "shots", "--out", "out"};
    const Arguments smallDisk_{"prlimit", "--fsize=5000"};
};

TEST_F(FaultyApproval, AFullDiskLeavesEachGoldenOldOrNew) {
    const test::Finished full = start({"approve", "out"}, smallDisk_).finish();
    EXPECT_EQ(full.exitCode, 3);
    EXPECT_THAT(full.err, testing::HasSubstr("golden/"));
    EXPECT_LT(countRenewed(), kCheckpoints);
    expectApprovingAgainToFinish();
}

TEST_F(FaultyApproval, AKillLeavesEachGoldenOldOrNew) {
    for (int delayMs = 0; delayMs < 40; delayMs += 2) {
        const test::Process process = start({"approve", "out"});
        std::this_thread::sleep_for(std::chrono::milliseconds(delayMs));
        ::kill(process.id(), SIGKILL);
        process.finish();
        countRenewed();
    }
    expectApprovingAgainToFinish();
}

TEST_F(FaultyApproval, ARunOnAFullDiskTouchesNoGoldenAndLeavesNoStaleReport) {
    EXPECT_EQ(start(judging_, smallDisk_).finish().exitCode, 3);
    EXPECT_EQ(countRenewed(), 0);
    EXPECT_FALSE(exists("out/report.json"));
    expectExit(1, judging_);
}

using BareMachine = test::Program;

// /dev/null stands for a home that cannot be written, since root can write to any folder.
TEST_F(BareMachine, TwoRunsShareAColdCacheWithNoHomeOrAReadOnlyOneAndADeadDisplay) {
    std::filesystem::create_directory(path("tmp"));
    const auto render = [&](const std::string& file, const std::string& home) {
        return start({"render", "--map", "0", "--position", "0,0,300", "--size", "32x18", "--set",
                      "quality.viewDistance=10", "-o", file},
                     {"env", "-i", "TMPDIR=" + path("tmp").string(), "DISPLAY=:999", "WAYLAND_DISPLAY=none", home});
    };
    const test::Process homeless = render("a.png", "NO_HOME=1"), readOnly = render("b.png", "HOME=/dev/null");
    for (const test::Finished& finished : {homeless.finish(), readOnly.finish()}) {
        EXPECT_EQ(finished.exitCode, 0) << finished.err;
    }
    EXPECT_EQ(textOf("a.png"), textOf("b.png"));
}

}  // namespace
}  // namespace skyproof
