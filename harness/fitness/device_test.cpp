#include "fitness/device_test.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <skyproof/error.hpp>

#include "compare/picture_file.hpp"
#include "files/text.hpp"
#include "fitness/gpu_advice.hpp"
#include "manifest/load.hpp"

namespace skyproof::fitness {
namespace {

Image carriedGolden(const std::string& name) {
    const std::string file = fmt::format("golden/demo/{}.png", name);
    const std::string_view content = carriedFile(file).value();
    return compare::decodePicture(std::as_bytes(std::span(content)), file);
}

TestedCheckpoint testCheckpoint(run::HeadlessRenderer& headless, const manifest::Checkpoint& checkpoint) {
    const run::RenderInputs view = run::resolve(headless.world(), checkpoint);
    const Image picture = headless.capture(view).image;
    const FrameStats again = headless.renderer().frame(view.camera);
    const compare::Diff diff = compare::comparePictures(carriedGolden(checkpoint.name), picture).diff;
    return {.name = checkpoint.name,
            .matches = diff.pass,
            .mean = diff.mean,
            .window = diff.window,
            .blank = std::ranges::count(picture.pixels, picture.pixels.front()) == std::ssize(picture.pixels),
            .repeats = headless.renderer().lastPicture().pixels == picture.pixels,
            .gpuMs = again.gpuTime ? std::optional(files::roundedTo(3, again.gpuTime->count())) : std::nullopt};
}

/// One way for a checkpoint to go wrong.
struct Symptom {
    bool (*showsIn)(const TestedCheckpoint&);
    const char* problem;
    const char* advice;
};

constexpr auto kSymptoms = std::to_array<Symptom>({
    {[](const TestedCheckpoint& each) { return each.blank; }, "the driver drew nothing",
     "Look for GPU resets in the kernel's log, and check that the driver's libraries match its kernel module."},
    {[](const TestedCheckpoint& each) { return !each.matches && !each.blank; },
     "the picture is too far from its golden",
     "Turn off any anti-aliasing, anisotropic filtering or sharpening that the driver's settings force. To see the "
     "differences, "
     "run manifests/demo.json with --images-only. If they are harmless, give this driver its own goldens with `approve "
     "--for-device`."},
    {[](const TestedCheckpoint& each) { return !each.repeats; }, "the same frame, drawn twice, gave different pixels",
     "No golden can hold on this device. Try another version of the driver, and test the GPU's memory."},
    {[](const TestedCheckpoint& each) { return each.gpuMs && *each.gpuMs <= 0; }, "the GPU's timer measured no time",
     "Use a driver whose timer queries work, or run with --images-only, which times nothing."},
});

void diagnose(DeviceTest& test) {
    for (const Symptom& symptom : kSymptoms) {
        std::vector<std::string> names;
        for (const TestedCheckpoint& checkpoint : test.checkpoints) {
            if (symptom.showsIn(checkpoint)) names.push_back(checkpoint.name);
        }
        if (names.empty()) continue;
        test.problems.push_back(fmt::format("{}: {}", symptom.problem, fmt::join(names, ", ")));
        test.advice.emplace_back(symptom.advice);
    }
}

std::vector<std::string> adviceOnChoice(DeviceChoice choice, const std::optional<DeviceInfo>& opened) {
    const bool wantsGpu = choice == DeviceChoice(DeviceKind::Gpu) || choice == DeviceChoice(DeviceKind::Auto);
    if (wantsGpu && (!opened || opened->software)) return adviceOnMissingGpu(findGpuSigns());
    if (opened) return {};
    if (choice == DeviceChoice(DeviceKind::Software))
        return {"Install libegl-mesa0 and libgl1-mesa-dri, and set GALLIUM_DRIVER=llvmpipe."};
    return {"Give --device the number of a usable device, from `skyproof devices`."};
}

}  // namespace

DeviceTest testDevice(const run::DrawOptions& options) {
    const auto start = std::chrono::steady_clock::now();
    const char* file = "manifests/demo.json";
    const manifest::Manifest demo = manifest::parse(std::string(carriedFile(file).value()), file);
    DeviceTest test;
    try {
        test.device = Device(options.device).info();  // A machine with no device need not wait for the demo world.
        run::HeadlessRenderer headless(std::make_shared<const World>(run::realRoots(demo.data.roots)), options);
        for (const manifest::Checkpoint& checkpoint : demo.checkpoints) {
            test.checkpoints.push_back(testCheckpoint(headless, checkpoint));
        }
        test.finished = true;
    } catch (const MachineError& error) {
        test.problems.emplace_back(error.what());
    }
    diagnose(test);
    std::ranges::move(adviceOnChoice(options.device, test.device), std::back_inserter(test.advice));
    test.seconds = files::roundedTo(3, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    return test;
}

}  // namespace skyproof::fitness
