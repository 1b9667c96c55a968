#include "world/ground_effects.hpp"

#include <algorithm>
#include <set>

#include "assets/table.hpp"
#include "world/model.hpp"

namespace skyproof::world {
namespace {

std::set<std::uint32_t> effectsNamedBy(const formats::Adt& adt) {
    std::set<std::uint32_t> ids;
    for (const formats::TerrainChunk& chunk : adt.chunks) {
        for (const formats::TerrainLayer& layer : chunk.layers) ids.insert(layer.groundEffect);
    }
    return ids;
}

std::array<std::uint32_t, 4> fourFields(const formats::DbcRow& row, std::size_t first) {
    return {row.unsignedAt(first), row.unsignedAt(first + 1), row.unsignedAt(first + 2), row.unsignedAt(first + 3)};
}

ClutterModel clutterModelOf(const formats::DbcRow& row) {
    const std::uint32_t flags = row.unsignedAt(2);
    return {modelName(R"(World\NoDXT\Detail\)" + row.stringAt(1)), (flags & 1U) != 0, (flags & 2U) != 0};
}

}  // namespace

std::array<std::uint32_t, 16> spreadByWeight(const std::array<std::uint32_t, 4>& ids,
                                             const std::array<std::uint32_t, 4>& weights) {
    std::array<std::uint32_t, 16> slots{};
    std::uint64_t entry = 0;
    const auto put = [&](std::uint32_t id) { slots[13 * entry++ % slots.size()] = id; };
    for (std::size_t i = 0; i < ids.size(); ++i) {
        // Of a longer run, only the last sixteen entries stay.
        const std::uint32_t kept = std::min<std::uint32_t>(weights[i], slots.size());
        entry += weights[i] - kept;
        for (std::uint32_t n = 0; n < kept; ++n) put(ids[i]);
    }
    while (entry < slots.size()) put(ids[entry % ids.size()]);
    return slots;
}

GroundEffects loadGroundEffects(assets::Loader& loader, const formats::Adt& adt) {
    constexpr std::uint32_t kMostPiecesPerPick = 256;
    const assets::Table textures(loader, "GroundEffectTexture", 11, assets::Loader::Need::Optional);
    std::vector<const formats::DbcRow*> used;
    for (const std::uint32_t id : effectsNamedBy(adt)) {
        const formats::DbcRow* row = textures.find(id);
        if (row != nullptr && fourFields(*row, 1) != std::array<std::uint32_t, 4>{}) used.push_back(row);
    }
    if (used.empty()) return {};

    const assets::Table doodads(loader, "GroundEffectDoodad", 3);
    GroundEffects effects{.tables = {textures.version(), doodads.version()}};
    std::map<std::uint32_t, std::uint16_t> indexOfDoodad;
    for (const formats::DbcRow* row : used) {
        GroundEffect& effect = effects.rows[row->id()];
        if (row->unsignedAt(9) != 0) effect.piecesPerPick = int(std::min(row->unsignedAt(9), kMostPiecesPerPick));
        const std::array ids = spreadByWeight(fourFields(*row, 1), fourFields(*row, 5));
        for (std::size_t slot = 0; slot < ids.size(); ++slot) {
            // Tables use both 0 and -1 for none.
            if (std::int32_t(ids[slot]) <= 0 || !doodads.exists()) continue;
            const formats::DbcRow* doodad = doodads.find(ids[slot]);
            if (doodad == nullptr) {
                row->repair(1, doodads.file() + " has no row " + std::to_string(ids[slot]), "that doodad is left out");
                continue;
            }
            const auto [entry, isNew] = indexOfDoodad.emplace(ids[slot], effects.models.size());
            if (isNew) effects.models.push_back(clutterModelOf(*doodad));
            effect.slots[slot] = entry->second;
        }
    }
    return effects;
}

}  // namespace skyproof::world
