#include "store/texture_asset.hpp"

#include "assets/fingerprint.hpp"
#include "store/decode.hpp"

namespace skyproof::store {

namespace {

using formats::Rgba8;
using formats::StoredLevel;
using Texels = Raster<Rgba8>;

Texels halved(const Texels& from) {
    Texels to({std::max(1, from.size.width / 2), std::max(1, from.size.height / 2)});
    for (int y = 0; y < to.size.height; ++y) {
        for (int x = 0; x < to.size.width; ++x) {
            const int right = std::min(2 * x + 1, from.size.width - 1),
                      below = std::min(2 * y + 1, from.size.height - 1);
            const auto mean = [&](std::uint8_t Rgba8::* channel) {
                return std::uint8_t((from.at(2 * x, 2 * y).*channel + from.at(right, 2 * y).*channel +
                                     from.at(2 * x, below).*channel + from.at(right, below).*channel + 2) /
                                    4);
            };
            to.at(x, y) = {mean(&Rgba8::r), mean(&Rgba8::g), mean(&Rgba8::b), mean(&Rgba8::a)};
        }
    }
    return to;
}

/// A muted colour that follows from the name, so that different absent textures can be told apart.
Rgba8 standInColour(const assets::AssetName& name) {
    const auto hash = std::uint64_t(assets::fingerprint(std::as_bytes(std::span(name.key()))));
    const auto shade = [&](int shift) { return std::uint8_t(88 + (hash & 63) + (hash >> shift & 31)); };
    return {shade(8), shade(16), shade(24), 255};
}

/// A round sprite that fades to nothing at its rim, in colour as well as alpha, since one additive mode ignores alpha.
Texels softPatch(Rgba8 colour) {
    constexpr int kSide = 16;
    constexpr float kPeakAlpha = 0.4F;  // A dozen particles overlap in a typical flame or plume.
    Texels texels({kSide, kSide});
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) {
            const glm::vec2 fromCentre = glm::vec2(x, y) * (2.F / (kSide - 1)) - 1.F;
            const float inside = std::max(0.F, 1 - glm::dot(fromCentre, fromCentre));
            const glm::u8vec3 rgb = glm::vec3(colour.r, colour.g, colour.b) * inside;
            texels.at(x, y) = {rgb.x, rgb.y, rgb.z, std::uint8_t(255 * kPeakAlpha * inside)};
        }
    }
    return texels;
}

void addTexturePart(TextureAsset& asset, std::vector<StoredLevel> stored) {
    std::vector<StoredLevel>& levels = asset.levelsOfParts.emplace_back(std::move(stored));
    while (levels.back().size.area() > 1) levels.push_back(StoredLevel::of(halved(levels.back().decoded())));
    TexturePart part{.shape = {levels.front().size, int(levels.size())},
                     .dxt = levels.front().dxt.value_or(formats::DxtKind{})};
    for (const StoredLevel& level : levels) {
        part.levels.emplace_back(level.bytes);
        part.dxtLevels += int(level.dxt.has_value());
    }
    asset.add(std::move(part));
}

}  // namespace

std::unique_ptr<Asset> decode(assets::Loader& loader, const TextureKey& key) {
    auto asset = std::make_unique<TextureAsset>();
    // A nameless texture is a replaceable one that was not supplied, so no file is missing.
    if (std::optional levels = key.name.empty() ? std::nullopt : loader.parse(key.name, formats::readBlp)) {
        asset->version.content = loader.content();
        addTexturePart(*asset, std::move(*levels));
        for (const StoredLevel& level : asset->levelsOfParts.front()) {
            const int form = 8 * level.size.width + (level.dxt ? 1 + int(*level.dxt) : 0);
            asset->version.decoded = assets::fingerprint(
                level.bytes, Fingerprint{std::uint64_t(asset->version.decoded) + std::uint64_t(form)});
        }
        return asset;
    }

    const Rgba8 colour = standInColour(key.name);
    // Two texels a side give it two levels. A software driver compiles each shader anew for a texture with only one.
    addTexturePart(*asset, {StoredLevel::of(Texels({2, 2}, colour))});
    addTexturePart(*asset, {StoredLevel::of(softPatch(colour))});
    return asset;
}

}  // namespace skyproof::store
