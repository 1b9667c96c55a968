// What a pose of a ranked 100-pose grid costs, beside a settled frame of the same poses. The pose's cost takes in
// reading back, scoring, writing its picture, and its share of the contact sheet and the documents.

#include "manifest/load.hpp"
#include "run/headless_renderer.hpp"
#include "support/files.hpp"
#include "sweep/sweep.hpp"
#include "timing.hpp"

namespace skyproof::bench {
namespace {

void measureGrid(const std::vector<std::string>& arguments) {
    const std::string size = arguments.size() > 2 ? arguments[2] : "[1280, 720]";
    const manifest::Manifest manifest = manifest::loadView(arguments[0], arguments[1], {{"size", size, "SIZE"}});
    const auto world = run::openWorld(manifest.data);
    run::RenderInputs view = run::resolve(*world, manifest.checkpoints.front());
    run::HeadlessRenderer headless(world, {});

    const test::ScratchFolder scratch;
    const sweep::Grid grid{.yaw = sweep::Range{-9, 9, 2}, .pitch = sweep::Range{-9, 9, 2}, .relative = true};
    sweep::Job job{.camera = view.camera,
                   .points = grid.around({view.camera.pose, view.environment.gameTime}),
                   .referenceFile = "reference.png",
                   .folder = scratch.path()};
    job.reference.image = headless.capture(view).image;
    const auto perPose = [&](Cost all) { return Cost{all.wall / job.points.size(), all.cpu / job.points.size()}; };

    const Cost frame = perPose(costOf([&] {
        for (const sweep::SweepPoint& point : job.points)
            headless.renderer().frame({view.camera.eye, point.pose, view.camera.size});
    }));
    const Cost pose = perPose(costOf([&] {
        sweep::sweep(job, [&](const Camera& camera, GameTime, sweep::DrawRequest request) {
            view.camera = camera;
            return headless.capture(view, {.depth = request.depth});
        });
    }));
    fmt::print("| A pose of a 100-pose grid at {}x{} | {} | a settled frame: {} | {:.2f} times ({:.2f} by CPU) |\n",
               view.camera.size.width, view.camera.size.height, describe(pose), describe(frame), pose.wall / frame.wall,
               pose.cpu / frame.cpu);
}

}  // namespace
}  // namespace skyproof::bench

int main(int argc, char** argv) {
    return skyproof::bench::runMain(argc, argv, 2, 3, "MANIFEST NAME ['[WIDTH, HEIGHT]']",
                                    skyproof::bench::measureGrid);
}
