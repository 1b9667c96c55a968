#include "assets/fingerprint.hpp"
#include "formats/blp.hpp"
#include "streaming/decode.hpp"

namespace skyproof::streaming {

namespace {

using formats::Rgba8;
using Texels = Raster<Rgba8>;

/// Its one part has every level down to 1x1, so that all textures of a size can share an array.
struct TextureAsset : Asset {
    std::vector<Texels> levels;
};

Texels halved(const Texels& from) {
    Texels to({std::max(1, from.size.width / 2), std::max(1, from.size.height / 2)});
    for (int y = 0; y < to.size.height; ++y) {
        for (int x = 0; x < to.size.width; ++x) {
            const int right = std::min(2 * x + 1, from.size.width - 1),
                      below = std::min(2 * y + 1, from.size.height - 1);
            const auto mean = [&](std::uint8_t Rgba8::*channel) {
                return std::uint8_t((from.at(2 * x, 2 * y).*channel + from.at(right, 2 * y).*channel +
                                     from.at(2 * x, below).*channel + from.at(right, below).*channel + 2) /
                                    4);
            };
            to.at(x, y) = {mean(&Rgba8::r), mean(&Rgba8::g), mean(&Rgba8::b), mean(&Rgba8::a)};
        }
    }
    return to;
}

/// A flat, muted colour that follows from the name, so that different absent textures can be told apart.
Texels standInFor(const assets::AssetName& name) {
    const auto hash = std::uint64_t(assets::fingerprint(std::as_bytes(std::span(name.key()))));
    const auto shade = [&](int shift) { return std::uint8_t(88 + (hash & 63) + (hash >> shift & 31)); };
    // It has two levels, because a software driver compiles each shader anew for a texture that has only one.
    return Texels({2, 2}, {shade(8), shade(16), shade(24), 255});
}

}  // namespace

AssetPtr decode(const assets::FileSystem& files, const TextureKey& key) {
    auto asset = std::make_shared<TextureAsset>();
    std::vector<Texels>& levels = asset->levels;
    asset->version.name = key.name.spelling();
    if (const auto bytes = files.read(key.name)) {
        levels = formats::parseBlp({key.name.spelling(), *bytes}).levels;
        asset->version.content = assets::fingerprint(*bytes);
    } else {
        levels = {standInFor(key.name)};
        // A texture with no name is one that its user was meant to supply, and no file is missing.
        if (!key.name.empty()) asset->missing = {key.name.spelling()};
    }
    while (levels.back().size.area() > 1) levels.push_back(halved(levels.back()));

    TexturePart part{{levels.front().size, int(levels.size())}};
    for (const Texels& level : levels) part.levels.push_back(std::as_bytes(std::span(level.pixels)));
    asset->add(std::move(part));
    return asset;
}

}  // namespace skyproof::streaming
