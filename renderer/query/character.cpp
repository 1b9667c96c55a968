#include "query/character.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include <fmt/format.h>

namespace skyproof::query {
namespace {

enum ExtraField : std::uint8_t {
    kRace = 1,
    kSex = 2,
    kSkinColour = 3,
    kHairStyle = 5,
    kHairColour = 6,
    kFacialStyle = 7,
    kHeadItem = 8,
    kShouldersItem = 9,
    kChestItem = 11,
    kBeltItem = 12,
    kLegsItem = 13,
    kBootsItem = 14,
    kGlovesItem = 16,
    kTabardItem = 17,
    kCapeItem = 18,
    kBakedTexture = 20,
};
enum TextureType : std::uint8_t { kBodyTexture = 1, kItemTexture = 2, kHairTexture = 6, kFurTexture = 8 };
enum AttachmentPoint : std::uint8_t { kRightShoulder = 5, kLeftShoulder = 6, kHelmet = 11 };

class Dresser {
public:
    Dresser(FigureTables& tables, const formats::DbcRow& extra)
        : tables_(tables), extra_(extra), race_(extra.unsignedAt(kRace)), sex_(extra.unsignedAt(kSex)) {}

    void addTextures(store::ModelKey& key) {
        constexpr std::uint32_t kSkinSection = 0, kHairSection = 3;
        const auto put = [&](TextureType type, const std::string& name) {
            if (!name.empty()) key.textures[type] = assets::AssetName(name);
        };
        // The bare skin stands in where nothing was baked.
        if (const formats::DbcRow* skin = section(kSkinSection, 0, extra_.unsignedAt(kSkinColour))) {
            put(kBodyTexture, skin->stringAt(4));
            put(kFurTexture, skin->stringAt(5));
        }
        if (const std::string baked = extra_.stringAt(kBakedTexture); !baked.empty())
            put(kBodyTexture, R"(Textures\BakedNpcTextures\)" + baked);
        if (const auto* hair = section(kHairSection, extra_.unsignedAt(kHairStyle), extra_.unsignedAt(kHairColour)))
            put(kHairTexture, hair->stringAt(4));
        if (const formats::DbcRow* cape = item(kCapeItem))
            put(kItemTexture, componentFile("Cape", cape->stringAt(3), ".blp"));
    }

    world::Outfit outfit() {
        world::Outfit outfit{.chest = valuesOf(kChestItem),
                             .belt = valuesOf(kBeltItem),
                             .legs = valuesOf(kLegsItem),
                             .boots = valuesOf(kBootsItem),
                             .gloves = valuesOf(kGlovesItem),
                             .tabard = valuesOf(kTabardItem),
                             .cape = valuesOf(kCapeItem)};
        if (const auto* hair =
                rowWith("CharHairGeosets", 6, {{1, race_}, {2, sex_}, {3, extra_.unsignedAt(kHairStyle)}}))
            outfit.hair = hair->unsignedAt(4);
        if (const auto* facial = rowWith("CharacterFacialHairStyles", 8,
                                         {{0, race_}, {1, sex_}, {2, extra_.unsignedAt(kFacialStyle)}})) {
            // Stock rows hold stale bytes in place of some values.
            auto& values = outfit.facial.emplace();
            for (std::size_t i = 0; i < values.size(); ++i)
                values[i] = facial->unsignedAt(3 + i) < 100 ? facial->unsignedAt(3 + i) : 0;
        }
        const formats::DbcRow* helmet = item(kHeadItem);
        const auto* masks =
            helmet != nullptr ? tables_.follow(*helmet, sex_ == 0 ? 13 : 14, "HelmetGeosetVisData", 8) : nullptr;
        for (std::size_t i = 0; masks != nullptr && i < outfit.underHelmet.size(); ++i)
            outfit.underHelmet[i] = (masks->unsignedAt(1 + i) >> race_ % 32 & 1U) != 0;
        return outfit;
    }

    void addArmour(std::vector<store::Figure>& carried) {
        const auto wear = [&](const formats::DbcRow& row, std::size_t side, std::string_view folder,
                              AttachmentPoint point, std::string_view suffix) {
            const std::string stem = assets::AssetName(row.stringAt(1 + side)).withEnding("").spelling();
            if (stem.empty()) return;
            store::ModelKey key{assets::AssetName(componentFile(folder, stem, fmt::format("{}.m2", suffix)))};
            key.textures.emplace(kItemTexture, componentFile(folder, row.stringAt(3 + side), ".blp"));
            carried.push_back({.key = key, .file = key.name.spelling(), .point = point});
        };
        const formats::DbcRow *helmet = item(kHeadItem), *race = tables_.follow(extra_, kRace, "ChrRaces", 69);
        if (helmet != nullptr && race != nullptr)
            wear(*helmet, 0, "Head", kHelmet, fmt::format("_{}{}", race->stringAt(6), sex_ == 0 ? 'M' : 'F'));
        if (const formats::DbcRow* pads = item(kShouldersItem)) {
            wear(*pads, 0, "Shoulder", kLeftShoulder, "");
            wear(*pads, 1, "Shoulder", kRightShoulder, "");
        }
    }

private:
    /// Empty for an empty name.
    static std::string componentFile(std::string_view folder, const std::string& name, std::string_view ending) {
        return name.empty() ? "" : fmt::format(R"(Item\ObjectComponents\{}\{}{})", folder, name, ending);
    }

    /// The first row whose fields hold these values, or null.
    const formats::DbcRow* rowWith(std::string_view name, std::uint32_t fieldCount,
                                   std::initializer_list<std::pair<std::size_t, std::uint32_t>> wanted) {
        const assets::Table* table = tables_.open(name, fieldCount);
        if (table == nullptr) return nullptr;
        const auto found = std::ranges::find_if(table->rows(), [&](const formats::DbcRow& row) {
            return std::ranges::all_of(wanted,
                                       [&](const auto& each) { return row.unsignedAt(each.first) == each.second; });
        });
        return found != table->rows().end() ? &*found : nullptr;
    }

    const formats::DbcRow* section(std::uint32_t kind, std::uint32_t style, std::uint32_t colour) {
        return rowWith("CharSections", 10, {{1, race_}, {2, sex_}, {3, kind}, {8, style}, {9, colour}});
    }

    /// Null for an empty slot, and for an item that the table lacks.
    const formats::DbcRow* item(ExtraField slot) {
        const std::int32_t id = extra_.signedAt(slot);
        const assets::Table* items = id > 0 ? tables_.open("ItemDisplayInfo", 25) : nullptr;
        return items != nullptr ? items->find(id) : nullptr;
    }

    world::Outfit::Item valuesOf(ExtraField slot) {
        const formats::DbcRow* row = item(slot);
        return row != nullptr ? world::Outfit::Item{row->unsignedAt(7), row->unsignedAt(8), row->unsignedAt(9)}
                              : world::Outfit::Item{};
    }

    FigureTables& tables_;
    const formats::DbcRow& extra_;
    std::uint32_t race_, sex_;
};

}  // namespace

void dressCharacter(FigureTables& tables, const formats::DbcRow& extra, store::Figure& figure) {
    Dresser dresser(tables, extra);
    auto& key = std::get<store::ModelKey>(figure.key);
    dresser.addTextures(key);
    key.options.geosets = world::geosetsOf(dresser.outfit());
    dresser.addArmour(figure.carried);
}

}  // namespace skyproof::query
