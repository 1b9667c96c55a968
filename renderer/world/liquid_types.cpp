#include "world/liquid_types.hpp"

#include <algorithm>

namespace skyproof::world {
namespace {

using formats::LiquidKind;

constexpr int kMaxLiquidFrames = 64;

/// A fallback row for an id. The stock table's first twenty ids cycle through the four kinds; any other is water.
formats::LiquidType stockLiquidType(formats::LiquidTypeId id) {
    const auto number = std::uint32_t(id);
    const glm::vec2 scroll = number >= 19 ? glm::vec2(0, 0.1) : glm::vec2(0.025, 0);
    switch (number >= 1 && number <= 20 ? LiquidKind((number - 1) % 4) : LiquidKind::Water) {
        case LiquidKind::Ocean:
            return {id,        "Ocean", LiquidKind::Ocean,
                    Yards{30}, 0.5F,    0.5F,
                    0.25F,     0,       R"(XTextures\ocean\ocean_h.%d.blp)",
                    {0, 0},    false};
        case LiquidKind::Magma:
            return {.id = id,
                    .name = "Magma",
                    .kind = LiquidKind::Magma,
                    .texturePattern = R"(XTextures\lava\lava.%d.blp)",
                    .scroll = scroll};
        case LiquidKind::Slime:
            return {.id = id,
                    .name = "Slime",
                    .kind = LiquidKind::Slime,
                    .texturePattern = R"(XTextures\slime\slime.%d.blp)",
                    .scroll = scroll};
        case LiquidKind::Water: break;
    }
    return {.id = id, .name = "Water", .texturePattern = R"(XTextures\river\lake_a.%d.blp)"};
}

}  // namespace

formats::LiquidType LiquidTypes::find(formats::LiquidTypeId id) const {
    const auto row = std::ranges::find(rows_, id, &formats::LiquidType::id);
    return row != rows_.end() ? *row : stockLiquidType(id);
}

LiquidTypes loadLiquidTypes(assets::Loader& loader) {
    std::optional rows = loader.parse(assets::AssetName(formats::kLiquidTableFile), formats::parseLiquidTable,
                                      assets::Loader::Need::Optional);
    return rows ? LiquidTypes(std::move(*rows)) : LiquidTypes();
}

std::vector<assets::AssetName> liquidFrames(const assets::FileSystem& files, const formats::LiquidType& type) {
    if (type.texturePattern.empty()) return {};
    const std::size_t slot = type.texturePattern.find("%d");
    if (slot == std::string::npos) return {assets::AssetName(type.texturePattern)};

    std::vector<assets::AssetName> frames;
    for (int number = 1; number <= kMaxLiquidFrames; ++number) {
        assets::AssetName frame(std::string(type.texturePattern).replace(slot, 2, std::to_string(number)));
        if (number > 1 && !files.contains(frame)) break;
        frames.push_back(std::move(frame));
    }
    return frames;
}

}  // namespace skyproof::world
