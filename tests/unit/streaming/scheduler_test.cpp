#include "streaming/scheduler.hpp"

#include <future>
#include <numeric>
#include <thread>

#include <gmock/gmock.h>

#include <skyproof/error.hpp>

#include "assets/loader.hpp"
#include "streaming/range_allocator.hpp"

namespace skyproof::streaming {
namespace {

using store::Asset;
using store::AssetStore;
using store::BufferPart;
using store::Part;
using store::TextureKey;
using store::TexturePart;
using testing::ElementsAre;

AssetKey keyOf(std::string_view name) {
    return TextureKey{assets::AssetName(name)};
}

struct MadeUpAsset : Asset {
    std::vector<std::byte> bytes;
};

/// The name says what the asset is. "#" is a 2048x2048 texture, "!" is damaged and "?" is absent; any other is 100 KiB
/// of vertices, each byte its first letter, and needs the assets named by its further letters.
AssetPtr makeUp(const AssetKey& key) {
    const std::string name = std::get<TextureKey>(key).name.spelling();
    auto asset = std::make_shared<MadeUpAsset>();
    if (name == "!" || name == "?") {
        asset->problems = {name == "!" ? Problem{Problem::Kind::Damaged, "bad.adt"}
                                       : Problem{Problem::Kind::Missing, "gone.blp"}};
        return asset;
    }
    if (name == "#") {
        asset->bytes.resize(std::size_t{2048} * 2048 * 4);
        asset->add(
            TexturePart{{{2048, 2048}, 2}, {asset->bytes, std::span(asset->bytes).first(asset->bytes.size() / 4)}});
        return asset;
    }
    asset->bytes.assign(std::size_t{100} << 10, std::byte(name[0]));
    asset->add(BufferPart::of(asset->bytes));
    for (const char need : name.substr(1)) asset->need(keyOf({&need, 1}));
    return asset;
}

AssetStore madeUpStore(std::size_t allowanceBytes = 0) {
    AssetStore store(makeUp);
    store.setAllowance(allowanceBytes);
    return store;
}

/// Checks that slices follow one another without a gap, and notes the order of the parts.
class RecordingGpu : public Uploader {
public:
    Location allocate(const Part& part) override {
        ++alive;
        next_ = {};
        if (const auto* buffer = std::get_if<BufferPart>(&part)) order += char(buffer->bytes[0]);
        return {};
    }
    void upload(const Part& part, Location /*location*/, Slice slice) override {
        EXPECT_EQ(std::pair(slice.level, slice.offset), std::pair(next_.level, next_.offset));
        if (const auto* texture = std::get_if<TexturePart>(&part)) {
            EXPECT_EQ(slice.size % texture->shape.rowBytes(slice.level), 0U);
        }
        next_.offset += slice.size;
        if (next_.offset == levelBytes(part, slice.level)) next_ = {slice.level + 1};
    }
    void release(const Part& /*part*/, Location /*location*/) override { --alive; }

    std::string order;
    int alive = 0;

private:
    Slice next_;
};

std::vector<std::size_t> bytesOfEachFrame(Scheduler& scheduler, const Budget& budget) {
    std::vector<std::size_t> frames;
    while (scheduler.pendingRoots() > 0) frames.push_back(scheduler.spend(budget, Pacing::Lockstep).uploadBytes);
    return frames;
}

TEST(Scheduler, UploadsDepthFirstAndASharedAssetOnce) {
    RecordingGpu gpu;
    Scheduler scheduler(gpu, madeUpStore(), {.workers = 4});
    scheduler.want({.required = {keyOf("Bcb"), keyOf("Aac")}, .prefetched = {keyOf("Pz")}, .kept = {keyOf("K")}});
    bytesOfEachFrame(scheduler, {});
    EXPECT_EQ(gpu.order, "cbBaAzP");
    EXPECT_EQ(scheduler.find(keyOf("Aac"))->needs[1], scheduler.find(keyOf("c")));
}

TEST(Scheduler, AHugeTextureStaysWithinTheLeastBudget) {
    RecordingGpu gpu;
    Scheduler scheduler(gpu, madeUpStore(), {});
    scheduler.want({{keyOf("A#")}});
    const auto frames = bytesOfEachFrame(scheduler, {Budget::kLeastUploadBytes});
    EXPECT_THAT(frames, testing::Each(testing::Le(Budget::kLeastUploadBytes)));
    EXPECT_EQ(std::reduce(frames.begin(), frames.end()), (20U << 20) + (100U << 10));
    EXPECT_EQ(frames.size(), 322U);
}

TEST(Scheduler, FramesAreTheSameColdOrWarmWithAnyNumberOfWorkers) {
    const Roots roots{{keyOf("Aabc"), keyOf("Bcd")}};
    const std::vector<std::size_t> expected{256U << 10, 256U << 10, 88U << 10};
    for (const int workers : {1, 6}) {
        RecordingGpu gpu;
        Scheduler scheduler(gpu, madeUpStore(), {workers});
        for (const std::size_t hits : {0, 6}) {
            scheduler.want(roots);
            EXPECT_EQ(bytesOfEachFrame(scheduler, {256U << 10}), expected);
            Metrics metrics;
            scheduler.describe(metrics);
            EXPECT_EQ(metrics.cacheHits, hits);
            scheduler.unload();
        }
    }
}

TEST(Scheduler, AttachesAreLimitedToo) {
    RecordingGpu gpu;
    Scheduler scheduler(gpu, madeUpStore(), {});
    scheduler.want({{keyOf("Aabcd")}});
    std::vector<int> attaches;
    while (scheduler.pendingRoots() > 0)
        attaches.push_back(scheduler.spend({.attachesPerFrame = 2}, Pacing::Lockstep).attaches);
    EXPECT_THAT(attaches, ElementsAre(2, 2, 1));
}

TEST(Scheduler, WhatIsSharedLivesWhileAnyUserDoes) {
    RecordingGpu gpu;
    Scheduler scheduler(gpu, madeUpStore(), {});
    scheduler.want({{keyOf("Aas"), keyOf("Bs"), keyOf("C")}});
    scheduler.finishRequired();
    scheduler.want({.required = {keyOf("Bs")}, .kept = {keyOf("C")}});
    EXPECT_EQ(scheduler.find(keyOf("a")), nullptr);
    EXPECT_NE(scheduler.find(keyOf("s")), nullptr);
    EXPECT_EQ(gpu.alive, 3);
}

TEST(Scheduler, UnloadingInMidUploadReleasesEverything) {
    RecordingGpu gpu;
    Scheduler scheduler(gpu, madeUpStore(), {.workers = 2});
    scheduler.want({{keyOf("Aabc"), keyOf("B")}});
    scheduler.spend({250U << 10}, Pacing::Lockstep);
    ASSERT_EQ(gpu.alive, 3);
    scheduler.unload();
    EXPECT_EQ(gpu.alive, 0);
}

TEST(Scheduler, TheCacheStaysBoundedOverALongFlight) {
    RecordingGpu gpu;
    Scheduler scheduler(gpu, madeUpStore(250U << 10), {});
    for (char name = 'A'; name <= 'Z'; ++name) {
        scheduler.want({{keyOf({&name, 1})}});
        scheduler.finishRequired();
    }
    Metrics metrics;
    scheduler.describe(metrics);
    EXPECT_EQ(metrics.cacheBytes, 2 * makeUp(keyOf("A"))->memoryBytes());
}

TEST(Scheduler, AfterATeleportTheCacheMakesRoomForWhatWaitsToBeUploaded) {
    RecordingGpu gpu;
    Scheduler scheduler(gpu, madeUpStore(), {});
    scheduler.want({{keyOf("A"), keyOf("B"), keyOf("C"), keyOf("D")}});
    scheduler.finishRequired();
    scheduler.want({{keyOf("E"), keyOf("F"), keyOf("G")}});
    const auto metrics = [&] {
        Metrics now;
        scheduler.describe(now);
        return now;
    };
    while (metrics().queuedJobs > 0) std::this_thread::yield();
    scheduler.spend({Budget::kLeastUploadBytes}, Pacing::Lockstep);
    ASSERT_EQ(scheduler.pendingRoots(), 3);
    EXPECT_EQ(metrics().cacheBytes, makeUp(keyOf("A"))->memoryBytes());
}

TEST(Scheduler, DamageAndAbsenceCountOnlyOnceThePictureNeedsThem) {
    RecordingGpu gpu;
    Scheduler scheduler(gpu, madeUpStore(), {});
    scheduler.want({.required = {keyOf("A")}, .prefetched = {keyOf("B!"), keyOf("C?")}});
    bytesOfEachFrame(scheduler, {});
    EXPECT_THAT(scheduler.problems(), testing::IsEmpty());
    scheduler.want({{keyOf("C?"), keyOf("B!")}});
    EXPECT_THAT(assets::filesWith(Problem::Kind::Missing, scheduler.problems()), ElementsAre("gone.blp"));
    EXPECT_THROW(scheduler.finishRequired(), DataError);
    EXPECT_THROW(scheduler.finishRequired(), DataError) << "for as long as it is wanted";

    scheduler.want({.required = {keyOf("C?"), keyOf("B!")}, .allowsDamage = true});
    EXPECT_NO_THROW(scheduler.finishRequired());
    EXPECT_NE(scheduler.find(keyOf("B!")), nullptr);
    scheduler.want({{keyOf("A")}});
    EXPECT_NO_THROW(scheduler.finishRequired());
}

/// Its one worker is stuck on its first job until the gate opens.
struct StuckScheduler {
    Milliseconds timeout{60'000};
    std::promise<void> started, gate;
    std::vector<std::string> decoded;
    RecordingGpu gpu;
    Scheduler scheduler{gpu,
                        AssetStore([this](const AssetKey& key) {
                            if (decoded.empty()) {
                                started.set_value();
                                gate.get_future().wait();
                            }
                            decoded.push_back(std::get<TextureKey>(key).name.spelling());
                            return makeUp(key);
                        }),
                        {.loadTimeout = timeout}};
};

TEST(Scheduler, RealtimeNeverWaitsAndATeleportDropsStaleJobs) {
    StuckScheduler stuck;
    stuck.scheduler.want({{keyOf("A"), keyOf("B"), keyOf("C")}});
    stuck.started.get_future().wait();
    EXPECT_EQ(stuck.scheduler.spend({}, Pacing::Realtime).uploadBytes, 0U);
    stuck.scheduler.want({{keyOf("Z")}});
    stuck.gate.set_value();
    while (stuck.scheduler.pendingRoots() > 0) {
        EXPECT_EQ(stuck.scheduler.spend({}, Pacing::Realtime).waitTime, Milliseconds{});
    }
    EXPECT_THAT(stuck.decoded, ElementsAre("A", "Z"));
    EXPECT_EQ(stuck.gpu.order, "Z");
}

TEST(Scheduler, WhatAFrameConsultsIsDecodedByAWorkerOnceAndNeverUploaded) {
    StuckScheduler stuck;
    EXPECT_EQ(stuck.scheduler.consult(keyOf("T"), Pacing::Realtime), nullptr);
    stuck.scheduler.want({});
    stuck.started.get_future().wait();
    stuck.gate.set_value();

    stuck.scheduler.beginFrame();
    EXPECT_NE(stuck.scheduler.consult(keyOf("T"), Pacing::Lockstep), nullptr);
    stuck.scheduler.want({});
    stuck.scheduler.spend({}, Pacing::Lockstep);
    EXPECT_EQ(stuck.gpu.order, "");

    stuck.scheduler.want({{keyOf("T")}});
    stuck.scheduler.finishRequired();
    EXPECT_THAT(stuck.decoded, ElementsAre("T"));
}

TEST(Scheduler, ALoadThatNeverEndsIsNamedUnderEitherPacing) {
    for (const Pacing pacing : {Pacing::Lockstep, Pacing::Realtime}) {
        StuckScheduler stuck{.timeout = Milliseconds(1)};
        stuck.scheduler.want({{keyOf("Q")}});
        const auto drawFrames = [&] {
            while (stuck.scheduler.pendingRoots() > 0) stuck.scheduler.spend({}, pacing);
        };
        EXPECT_THAT(drawFrames, testing::ThrowsMessage<MachineError>(testing::HasSubstr("for Q")));
        stuck.gate.set_value();
    }
}

TEST(Scheduler, AWorkerThatIsStuckHoldsUpNeitherUnloadingNorShutdown) {
    std::promise<void> gate;
    const auto started = std::make_shared<std::promise<void>>();
    {
        RecordingGpu gpu;
        const auto decode = [started, opened = gate.get_future().share()](const AssetKey& /*key*/) {
            started->set_value();
            opened.wait();
            return std::make_shared<const Asset>();
        };
        Scheduler scheduler(gpu, AssetStore(decode), {.loadTimeout = Milliseconds(1)});
        scheduler.want({{keyOf("Q")}});
        started->get_future().wait();
        EXPECT_THAT([&] { scheduler.unload(); }, testing::ThrowsMessage<MachineError>(testing::HasSubstr("for Q")));
    }
    gate.set_value();
    while (started.use_count() > 1) std::this_thread::yield();
}

TEST(Scheduler, ASpentTimeBudgetStillLetsOneSliceThrough) {
    RecordingGpu gpu;
    Scheduler scheduler(gpu, madeUpStore(), {});
    const Roots roots{{keyOf("A"), keyOf("B")}};
    scheduler.want(roots);
    scheduler.finishRequired();
    scheduler.unload();
    scheduler.want(roots);
    EXPECT_EQ(scheduler.spend({.timePerFrame = Milliseconds{}}, Pacing::Realtime).uploadBytes, 100U << 10);
}

TEST(RangeAllocator, AlignsAndJoinsWhatIsReleased) {
    RangeAllocator ranges(100);
    EXPECT_EQ(ranges.allocate(10), 0U);
    EXPECT_EQ(ranges.allocate(48, 24), 24U);
    EXPECT_EQ(ranges.allocate(14), 10U);
    EXPECT_EQ(ranges.allocate(29), std::nullopt);
    ranges.release(0, 10);
    ranges.release(24, 48);
    ranges.release(10, 14);
    EXPECT_EQ(ranges.used(), 0U);
    EXPECT_EQ(ranges.allocate(100), 0U);
}

}  // namespace
}  // namespace skyproof::streaming
