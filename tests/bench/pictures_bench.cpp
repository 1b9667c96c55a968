// Each case runs at 1920x1080 and at ten times the pixels, to show that time grows no faster than the work.

#include <benchmark/benchmark.h>

#include "compare/comparison.hpp"
#include "compare/picture_file.hpp"
#include "compare/reference.hpp"
#include "support/pictures.hpp"

namespace skyproof::compare {
namespace {

Camera cameraFor(const benchmark::State& state) {
    return {.size = {int(state.range(0)) * 16 / 9, int(state.range(0))}};
}

/// With some grain, or it would pack far better than a real capture does.
Image grainyPicture(const benchmark::State& state) {
    Image picture = test::landscapePicture(cameraFor(state));
    const Image grain = test::noisePicture(picture.size, 1);
    for (std::size_t i = picture.pixels.size() / 2; i < picture.pixels.size(); ++i) {
        Rgb8& pixel = picture.pixels[i];
        for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b}) *channel += grain.pixels[i].r % 8;
    }
    return picture;
}

template <typename Work>
void measurePixels(benchmark::State& state, Work work) {
    while (state.KeepRunning()) benchmark::DoNotOptimize(work());
    state.SetItemsProcessed(state.iterations() * std::int64_t(cameraFor(state).size.area()));
}

void flipEveryPixel(benchmark::State& state, int threads) {
    const Image a = grainyPicture(state), b = test::withGamma(a, 1.2);
    measurePixels(state, [&] { return flip(a, b, {.threads = threads}); });
}

void compareWithPatch(benchmark::State& state, int side) {
    const Image a = grainyPicture(state), b = test::withPatch(a, 500, 500, {side, side}, {255, 0, 0});
    measurePixels(state, [&] { return comparePictures(a, b); });
}

void pngEncode(benchmark::State& state) {
    const Image picture = grainyPicture(state);
    measurePixels(state, [&] { return encodePng(picture); });
}

void pngDecode(benchmark::State& state) {
    const std::vector<std::byte> file = encodePng(grainyPicture(state));
    measurePixels(state, [&] { return decodePicture(file, "picture"); });
}

void referenceScore(benchmark::State& state) {
    const Image picture = grainyPicture(state);
    const ReferenceScorer scorer({picture}, picture.size);
    measurePixels(state, [&] { return scorer.score(cameraFor(state), picture); });
}

void atBothSizes(benchmark::internal::Benchmark* cases) {
    cases->ArgName("rows")->Arg(1080)->Arg(3420)->Unit(benchmark::kMillisecond)->MeasureProcessCPUTime()->UseRealTime();
}

BENCHMARK_CAPTURE(flipEveryPixel, oneThread, 1)->Apply(atBothSizes);
BENCHMARK_CAPTURE(flipEveryPixel, allCores, 0)->Apply(atBothSizes);
BENCHMARK_CAPTURE(compareWithPatch, smallChange, 32)->Apply(atBothSizes);
BENCHMARK_CAPTURE(compareWithPatch, noChange, 0)->Apply(atBothSizes);
BENCHMARK(pngEncode)->Apply(atBothSizes);
BENCHMARK(pngDecode)->Apply(atBothSizes);
BENCHMARK(referenceScore)->Apply(atBothSizes);

}  // namespace
}  // namespace skyproof::compare
