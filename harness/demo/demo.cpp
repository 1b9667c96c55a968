#include "demo/demo.hpp"

#include <skyproof/error.hpp>

#include "demo/art/ground.hpp"
#include "demo/art/maps.hpp"

namespace skyproof::demo {

void writeWorld(const std::filesystem::path& folder, const Options& options) {
    if (options.tiles < 1 || options.tiles > Options::kMostTiles) {
        throw InputError("the demo world can be 1 to " + std::to_string(Options::kMostTiles) + " tiles wide, not " +
                         std::to_string(options.tiles));
    }
    Atlas atlas;
    addLiquids(atlas.files);
    addDeer(atlas.files);
    SharedAssets kit{.flora = addFlora(atlas.files), .effects = addEffects(atlas.files)};
    kit.fabric = addFabric(atlas.files, kit.effects.glow);
    kit.houses = addHouses(atlas.files, kit.fabric, kit.effects);
    addVale(atlas, kit, options.tiles);
    addMesas(atlas, kit);
    addShards(atlas, kit);
    addFjord(atlas, kit);
    addUndercroft(atlas, kit);
    atlas.finish();
    atlas.files.writeTo(folder);
}

}  // namespace skyproof::demo
