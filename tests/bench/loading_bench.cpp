// What the workers do before anything can be uploaded, on the demo world's files.
#include <ctime>
#include <set>

#include <benchmark/benchmark.h>

#include <skyproof/world.hpp>

#include "demo/demo.hpp"
#include "demo/write/blp.hpp"
#include "formats/blp.hpp"
#include "query/state.hpp"
#include "support/archive.hpp"
#include "support/files.hpp"
#include "world/map_files.hpp"

namespace skyproof {
namespace {

/// The nine tiles in the middle of map 0, with their textures.
struct LoadingSet {
    LoadingSet() {
        const World world({demo::cachedWorld()});
        const Map map = world.findMap("0");
        blend = world.state().lookup().wdt(map)->blend;
        for (int i = 0; i < 9; ++i) {
            const TileKey key{31 + i % 3, 31 + i / 3};
            names.insert(world::adtName(map, key));
            const formats::Adt tile =
                formats::parseAdt({"tile", world.files().read(world::adtName(map, key)).value().bytes}, blend);
            for (const std::string& texture : tile.textures) names.emplace(texture);
        }

        test::ArchiveMembers members;
        for (const assets::AssetName& name : names) {
            const formats::Bytes bytes = world.files().read(name).value().bytes;
            members[name.spelling()] = std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size());
            totalBytes += std::ssize(bytes);
        }
        test::writeArchive(archives.path() / "stored.mpq", members, test::Packing::Stored);
        test::writeArchive(archives.path() / "zlib.mpq", members, test::Packing::Zlib);
    }

    static const LoadingSet& get() {
        static const LoadingSet set;
        return set;
    }

    void decode(const assets::AssetName& name, const formats::Bytes& bytes) const {
        const formats::Reader file(name.spelling(), bytes);
        if (name.key().ends_with(".adt")) {
            benchmark::DoNotOptimize(formats::parseAdt(file, blend));
        } else {
            benchmark::DoNotOptimize(formats::parseBlp(file));
        }
    }

    formats::TerrainBlend blend{};
    std::set<assets::AssetName> names;
    std::int64_t totalBytes = 0;
    test::ScratchFolder archives;
};

void decodeTile(benchmark::State& state) {
    const LoadingSet& set = LoadingSet::get();
    const assets::AssetName name =
        *std::ranges::find_if(set.names, [](const auto& n) { return n.key().ends_with("_32_32.adt"); });
    const formats::Bytes bytes = assets::FileSystem({demo::cachedWorld()}).read(name).value().bytes;
    while (state.KeepRunning()) set.decode(name, bytes);
    state.SetBytesProcessed(state.iterations() * std::ssize(bytes));
}
BENCHMARK(decodeTile)->Unit(benchmark::kMillisecond);

/// 256 x 256 with all its levels, as most of the game's are.
void decodeTexture(benchmark::State& state, demo::Encoding encoding) {
    const auto ripples = [](glm::vec2 uv) { return glm::fract(glm::vec4(uv * 37.0F, uv.x * uv.y * 91, uv.x * 53)); };
    const formats::Bytes bytes = demo::encodeBlp(demo::painted({256, 256}, ripples), encoding);
    while (state.KeepRunning()) benchmark::DoNotOptimize(formats::parseBlp({"ripples.blp", bytes}));
}
BENCHMARK_CAPTURE(decodeTexture, dxt1, demo::Encoding::Dxt1)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(decodeTexture, dxt3, demo::Encoding::Dxt3)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(decodeTexture, dxt5, demo::Encoding::Dxt5)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(decodeTexture, palette, demo::Encoding::PaletteAlpha8)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(decodeTexture, raw, demo::Encoding::Raw)->Unit(benchmark::kMillisecond);

/// Of the processor, so that other programs do not count.
struct LoadTimes {
    Milliseconds fetching{}, decoding{};
};

/// Starts from a root that has not been opened, though the system will have its bytes in memory.
void loadFrom(const std::filesystem::path& root, LoadTimes& times) {
    std::clock_t last = std::clock();
    const auto charge = [&](Milliseconds& account) {
        const std::clock_t now = std::clock();
        account += Milliseconds(1000.0 * double(now - std::exchange(last, now)) / CLOCKS_PER_SEC);
    };
    const assets::FileSystem files({root});
    for (const assets::AssetName& name : LoadingSet::get().names) {
        const formats::Bytes bytes = files.read(name).value().bytes;
        charge(times.fetching);
        LoadingSet::get().decode(name, bytes);
        charge(times.decoding);
    }
}

void reportLoad(benchmark::State& state, Milliseconds reading, const LoadTimes& times) {
    const auto perLoad = [](Milliseconds time) {
        return benchmark::Counter(time.count(), benchmark::Counter::kAvgIterations);
    };
    state.counters = {{"readMs", perLoad(reading)},
                      {"decompressMs", perLoad(times.fetching - reading)},
                      {"decodeMs", perLoad(times.decoding)},
                      {"bytes", double(LoadingSet::get().totalBytes)}};
}

void coldLoadFromFolder(benchmark::State& state) {
    LoadingSet::get();
    const std::filesystem::path root = demo::cachedWorld();
    LoadTimes times;
    while (state.KeepRunning()) loadFrom(root, times);
    reportLoad(state, times.fetching, times);
}
BENCHMARK(coldLoadFromFolder)->Unit(benchmark::kMillisecond);

/// StormLib reads and decompresses in one call, so reading is timed on a twin archive that is not compressed.
void coldLoadFromMpq(benchmark::State& state) {
    const std::filesystem::path& folder = LoadingSet::get().archives.path();
    LoadTimes times, stored;
    while (state.KeepRunning()) {
        loadFrom(folder / "zlib.mpq", times);
        state.PauseTiming();
        loadFrom(folder / "stored.mpq", stored);
        state.ResumeTiming();
    }
    reportLoad(state, stored.fetching, times);
}
BENCHMARK(coldLoadFromMpq)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace skyproof
