#include "run/view.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "demo/demo.hpp"
#include "files/text.hpp"
#include "query/state.hpp"
#include "run/console.hpp"

namespace skyproof::run {
namespace {

/// `field` is where the manifest has the height.
WorldPoint placed(const World& world, const Map& map, WorldPoint position, std::optional<Yards> aboveGround,
                  std::string_view field) {
    if (!aboveGround) return position;
    const auto ground = world.groundHeight(map, position);
    if (!ground) {
        throw InputError(fmt::format(R"({}: {} has no ground at {}, {}; give "position" a height instead)", field,
                                     map.folder, position.x, position.y));
    }
    position.z = (*ground + *aboveGround).value;
    return position;
}

Pose poseOf(const manifest::Aim& aim, const WorldPoint& eye) {
    if (aim.lookAt == eye) throw InputError("pose.lookAt is the eye's own position, which gives no direction");
    const Pose implied = aim.lookAt ? Pose::facing(*aim.lookAt - eye, aim.fov) : Pose{};
    return {aim.yaw.value_or(implied.yaw), aim.pitch.value_or(implied.pitch), aim.fov};
}

}  // namespace

std::vector<std::filesystem::path> realRoots(std::vector<std::filesystem::path> roots) {
    for (auto& root : roots) {
        if (root == manifest::kDemoWorld) root = demo::cachedWorld();
    }
    return roots;
}

std::shared_ptr<const World> openWorld(const manifest::Data& data) {
    if (!data.named) note("No data was named, so this is the demo world. --data names your own.");
    return std::make_shared<const World>(realRoots(data.roots));
}

RenderInputs resolve(const World& world, const manifest::Checkpoint& checkpoint) {
    const Map map = world.findMap(checkpoint.map);
    const WorldPoint eye = placed(world, map, checkpoint.position, checkpoint.aboveGround, "aboveGround");
    Scene scene = checkpoint.scene;
    scene.map = map;
    for (const manifest::WrittenEntity& written : *checkpoint.entities) {
        const std::string field = fmt::format("entities[{}].aboveGround", scene.entities.size());
        scene.entities.emplace_back(written).position =
            placed(world, map, written.position, written.aboveGround, field);
    }
    return {.scene = std::move(scene),
            .environment = checkpoint.environment,
            .focus = {checkpoint.focus.value_or(eye)},
            .camera = {eye, poseOf(checkpoint.aim, eye), checkpoint.size, checkpoint.aim.orthographicYards}};
}

void preload(streaming::Preloader& preloader, const World& world, const manifest::Checkpoint& checkpoint) {
    try {
        Scene scene = checkpoint.scene;
        scene.map = world.findMap(checkpoint.map);
        query::Lookup lookup = world.state().lookup(/*allowsDamage=*/true);
        if (const formats::Wdt* wdt = lookup.wdt(scene.map))
            preloader.start(*wdt, scene, {checkpoint.focus.value_or(checkpoint.position)});
    } catch (const InputError&) {
        return;
    }
}

void requireAssets(const manifest::Checkpoint& checkpoint, const std::vector<std::string>& missing) {
    constexpr std::size_t kMostNamed = 8;
    std::size_t count = 0;
    std::string names;
    for (const std::string& name : missing) {
        const auto matches = [&](const std::string& glob) { return files::matchesGlob(glob, name); };
        if (std::ranges::any_of(checkpoint.mayBeMissing, matches)) continue;
        if (++count <= kMostNamed) names += (names.empty() ? "" : ", ") + name;
    }
    if (count == 0) return;
    if (count > kMostNamed) names += fmt::format(" and {} more", count - kMostNamed);
    throw InputError(fmt::format(R"(the data lacks {}. Add what is missing, or set "missingAssets": "allow")", names));
}

}  // namespace skyproof::run
