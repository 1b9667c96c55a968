#include "demo/demo.hpp"

#include <skyproof/error.hpp>

#include "demo/art/clutter.hpp"
#include "demo/art/ground.hpp"
#include "demo/art/maps.hpp"
#include "demo/art/villager.hpp"

namespace skyproof::demo {

void writeWorld(const std::filesystem::path& folder, const Options& options) {
    if (options.tiles < 1 || options.tiles > Options::kMostTiles) {
        throw InputError("the demo world can be 1 to " + std::to_string(Options::kMostTiles) + " tiles wide, not " +
                         std::to_string(options.tiles));
    }
    Atlas atlas;
    addLiquids(atlas.files);
    addDeer(atlas.files);
    addVillagers(atlas.files);
    addClutter(atlas.files);
    SharedAssets shared{.flora = addFlora(atlas.files), .effects = addEffects(atlas.files)};
    shared.materials = addBuildingMaterials(atlas.files, shared.effects.glow);
    shared.houses = addHouses(atlas.files, shared.materials, shared.effects);
    addVale(atlas, shared, options.tiles);
    addMesas(atlas, shared);
    addShards(atlas, shared);
    addFjord(atlas, shared);
    addUndercroft(atlas, shared);
    atlas.finish();
    atlas.files.writeTo(folder);
}

}  // namespace skyproof::demo
