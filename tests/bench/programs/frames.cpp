// The settled frame of a checkpoint, once for each set of fields given, in turns so that noise falls on all alike.
#include <fmt/format.h>

#include "manifest/load.hpp"
#include "run/headless_renderer.hpp"
#include "timing.hpp"

namespace skyproof::bench {
namespace {

void measureFrames(const std::vector<std::string>& arguments) {
    constexpr int kRounds = 5, kFramesInRound = 5;

    struct Case {
        run::RenderInputs view;
        FrameStats stats;
        std::vector<Cost> costs;
    };

    const auto world = run::openWorld(manifest::loadView(arguments[0], arguments[1], {}).data);
    std::vector<Case> cases;
    for (const std::string& fields : std::span(arguments).subspan(2)) {
        std::vector<manifest::FieldOverride> overrides;
        const nlohmann::json parsed = nlohmann::json::parse(fields);
        for (const auto& field : parsed.items()) overrides.push_back({field.key(), field.value().dump()});
        cases.push_back(
            {run::resolve(*world, manifest::loadView(arguments[0], arguments[1], overrides).checkpoints[0])});
    }
    run::HeadlessRenderer headless(world, {});
    for (int round = 0; round < kRounds; ++round) {
        for (Case& each : cases) {
            headless.show(each.view);
            headless.renderer().settle(each.view.camera);
            do headless.renderer().frame(each.view.camera);
            while (!headless.renderer().settled());
            for (int frame = 0; frame < kFramesInRound; ++frame) {
                each.costs.push_back(costOf([&] { each.stats = headless.renderer().frame(each.view.camera); }));
            }
        }
    }
    for (std::size_t i = 0; i < cases.size(); ++i) {
        fmt::print("| `{}` with `{}` | {} | {} draws | {} triangles |\n", arguments[1], arguments[i + 2],
                   describe(medianOf(cases[i].costs)), cases[i].stats.draws, cases[i].stats.triangles);
    }
}

}  // namespace
}  // namespace skyproof::bench

int main(int argc, char** argv) {
    return skyproof::bench::runMain(argc, argv, 3, 99, "MANIFEST CHECKPOINT FIELDS_AS_JSON...",
                                    skyproof::bench::measureFrames);
}
