// Takes each pipeline in ci/ through the steps of docs/ci.md.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "demo/demo.hpp"
#include "service.hpp"

namespace skyproof::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// A service, its pipelines, and where among the artifacts they leave their run folders.
struct Dialect {
    const char* name;
    std::unique_ptr<Service> (*play)(const std::string&);
    const char *gpuPipeline, *runFolder;
    const char *mapPipeline, *changesFolder;

    friend std::ostream& operator<<(std::ostream& stream, const Dialect& dialect) { return stream << dialect.name; }
};

const auto kDialects = testing::Values(
    Dialect{"GitHub", playGithub, "github-actions.yml", "skyproof-run", "github-map-review.yml", "skyproof-changes"},
    Dialect{"GitLab", playGitlab, "gitlab-ci.yml", "skyproof:merge/skyproof-out/run", "gitlab-map-review.yml",
            "skyproof:map-review/skyproof-out/changes"});

class Pipeline : public testing::TestWithParam<Dialect> {
protected:
    Outcome expectRun(bool passes, const Trigger& trigger) const {
        Outcome outcome = service_->run(trigger);
        EXPECT_EQ(outcome.passed, passes) << outcome.log;
        return outcome;
    }
    Outcome expectPass(const Trigger& trigger) const { return expectRun(true, trigger); }
    Outcome expectFailure(const Trigger& trigger) const { return expectRun(false, trigger); }

    const Repository& repository() const { return service_->repository; }
    void startBranch() const { repository().git({"switch", "--create", "change"}); }

    std::unique_ptr<Service> service_;
};

class GpuPipeline : public Pipeline {
protected:
    void SetUp() override {
        service_ = GetParam().play(GetParam().gpuPipeline);
        // The counts of a village are far more than five times those of the sky, and noise seldom adds rounds.
        service_->yours = {{"MANIFEST", "suite.json"},
                           {"GOLDEN", "golden/suite"},
                           {"DEVICE", "software"},
                           {"MAX_SLOWDOWN", "5"},
                           {"ROUNDS", "2"}};
        const std::filesystem::path data = service_->machine.path() / "srv/wow/Data";
        std::filesystem::create_directories(data.parent_path());
        std::filesystem::create_directory_symlink(demo::cachedWorld(), data);
        repository().put("ci/Containerfile", textOf(sourceFolder() / "ci/Containerfile"));
        commitSuite({"terrain", "horizon", "liquids", "doodads", "buildings"});
    }

    void commitSuite(const std::vector<std::string>& hidden) const {
        auto suite = nlohmann::json::parse(R"({"data": "${WOW_DATA}", "checkpoints": [
            {"name": "square", "map": 0, "position": [36, 4, 17], "pose": {"yaw": 42}, "size": [64, 36],
             "quality": {"viewDistance": 100}, "settledFrames": 1}]})");
        suite["checkpoints"][0]["hide"] = hidden;
        repository().put("suite.json", suite.dump());
        repository().commit();
    }

    void regenerateGoldens() const {
        expectFailure({Trigger::ByHand});
        service_->takeGoldens();
    }

    static std::string fileOfRun(const Outcome& outcome, const char* name) {
        return textOf(outcome.artifacts / GetParam().runFolder / name);
    }
};

TEST_P(GpuPipeline, LeadsFromNoGoldensToAPullRequestGatedOnPicturesAndTimes) {
    regenerateGoldens();
    expectPass({Trigger::Push});

    startBranch();
    commitSuite({});
    const Outcome otherPicture = expectFailure({Trigger::PullRequest, "new-baseline"});
    EXPECT_THAT(otherPicture.summary, HasSubstr("square"));
    EXPECT_THAT(fileOfRun(otherPicture, "junit.xml"), HasSubstr("[[ATTACHMENT|skyproof-out/run/diffs/square.png]]"));
    EXPECT_THAT(fileOfRun(otherPicture, "diffs/square.png"), HasSubstr("PNG"));

    regenerateGoldens();
    const Outcome dearer = expectFailure({Trigger::PullRequest});
    const nlohmann::json square = nlohmann::json::parse(fileOfRun(dearer, "report.json")).at("checkpoints").at(0);
    EXPECT_EQ(square.at("diff").at("identical"), true);
    Variables verdicts;
    for (const auto& comparison : square.at("comparisons"))
        verdicts[comparison.at("measure")] = comparison.at("verdict");
    EXPECT_EQ(verdicts["triangles"], "fail") << "by main's report";
    EXPECT_TRUE(verdicts.contains("bestP95Ms")) << "against main's program";

    expectPass({Trigger::PullRequest, "new-baseline"});
}

TEST_P(GpuPipeline, APullRequestWithNoBaselineFailsAndSaysWhatToDo) {
    startBranch();
    repository().commit();
    EXPECT_THAT(expectFailure({Trigger::PullRequest}).log, AllOf(HasSubstr("no baseline"), HasSubstr("new-baseline")));
}

TEST_P(GpuPipeline, ARunnerWithoutTheDeviceFailsAndIsToldWhy) {
    service_->yours["DEVICE"] = "99";
    EXPECT_THAT(expectFailure({Trigger::Push}).log, HasSubstr("not fit: device 99"));
}

class MapReview : public Pipeline {
protected:
    static constexpr const char* kBuilt = "Built the package";

    void SetUp() override {
        // A real build takes minutes, so this source packages the program that is already built.
        const std::filesystem::path script = skyproofSource_.put(
            "ci/package",
            std::string("#!/bin/sh\ninstall -D \"${0%/*}/program\" \"$1/skyproof_0_all.deb\" && echo ") + kBuilt);
        std::filesystem::permissions(script, std::filesystem::perms::owner_all);
        skyproofSource_.put("ci/program", textOf(sourceFolder() / "tests/pipelines/skyproof"));
        skyproofSource_.commit();

        service_ = GetParam().play(GetParam().mapPipeline);
        service_->yours = {{"SKYPROOF_URL", "file://" + skyproofSource_.path().string()},
                           {"SKYPROOF_COMMIT", skyproofSource_.git({"rev-parse", "HEAD"})}};
        // Only the pinned commit can be built.
        std::filesystem::remove(script);
        skyproofSource_.commit();

        repository().put("known.txt", "Textures/*\nXTextures/*\nDBFilesClient/*\nWorld/Village/*\nWorld/Effects/*\n");
        repository().commit();
    }

    /// Commits a dungeon of the demo world without its textures, props or tables, as a map that needs a client is.
    void commitMap(const std::string& folder) const {
        for (const char* part : {"World/Maps/Undercroft", "World/Dungeon"})
            copyContents(demo::cachedWorld() / part, repository().path() / folder / part);
        repository().commit();
    }

    Repository skyproofSource_;
};

TEST_P(MapReview, ShowsEachChangeAndFailsOnlyForANewlyMissingFile) {
    commitMap(".");
    startBranch();
    repository().commit();
    const Outcome same = expectPass({Trigger::PullRequest});
    EXPECT_THAT(same.summary, HasSubstr("skyproof: nothing changed"));
    EXPECT_THAT(same.log, HasSubstr(kBuilt));

    repository().git({"rm", "World/Dungeon/Undercroft_000.wmo"});
    repository().commit();
    const Outcome broken = expectFailure({Trigger::PullRequest});
    EXPECT_THAT(broken.summary, AllOf(HasSubstr("skyproof: 1 change"), HasSubstr("| missing |")));
    EXPECT_THAT(textOf(broken.artifacts / GetParam().changesFolder / "report.html"), HasSubstr("Undercroft.wmo"));
    EXPECT_THAT(broken.log, Not(HasSubstr(kBuilt))) << "the package is cached";
}

TEST_P(MapReview, PassesThePullRequestThatAddsTheMap) {
    service_->yours["MAP_DATA"] = "my patch";
    startBranch();
    commitMap("my patch");
    EXPECT_THAT(expectPass({Trigger::PullRequest}).summary, HasSubstr("1 building new"));
}

INSTANTIATE_TEST_SUITE_P(, GpuPipeline, kDialects);
INSTANTIATE_TEST_SUITE_P(, MapReview, kDialects);

}  // namespace
}  // namespace skyproof::test
