#include "demo/art/villager.hpp"

#include "demo/art/effects.hpp"
#include "demo/write/dbc.hpp"

namespace skyproof::demo {

namespace {

enum VillagerBone : u8 { kHips, kChest, kLeftArm, kRightArm };

/// The bands of a villager's baked texture, from its top.
enum Band : u8 { kFace, kSkin, kShirt, kTrousers, kLeather, kBands = 8 };

enum TextureType : u8 { kBodyTexture = 1, kItemTexture = 2, kHairTexture = 6 };

/// Binds a piece to a bone, and wraps one band of the texture round it with the band's middle at the front.
Mesh worn(Mesh piece, VillagerBone bone, Band band) {
    const Box box = piece.bounds();
    return piece.edit([&](Vertex& vertex) {
        const vec3 share = (vertex.position - box.low) / (box.high - box.low);
        vertex.bone = bone;
        vertex.uv = {vertex.normal.x > 0 ? share.y : 0, (float(band) + 0.95F - 0.9F * share.z) / float(kBands)};
    });
}

Canvas bakedClothes(Colour shirt, Colour trousers) {
    const Colour skin = rgb(0xE0A880), leather = rgb(0x50341C);
    const std::array colours{skin, skin, shirt, trousers, leather, leather, leather, leather};
    return painted({64, 256}, [&](vec2 uv) {
        const auto band = std::size_t(uv.y * float(kBands));
        const vec2 at{std::abs(uv.x - 0.5F), uv.y * float(kBands) - float(band)};
        const bool isEye = band == kFace && glm::length(at - vec2(0.17F, 0.45F)) < 0.06F;
        const bool isMouth = band == kFace && at.x < 0.12F && std::abs(at.y - 0.74F) < 0.02F;
        const bool isBelt = band == kShirt && at.y > 0.82F;
        return opaque(isEye || isMouth || isBelt ? leather : colours.at(band));
    });
}

Part partOf(Mesh mesh, u16 geoset, TextureType texture = kBodyTexture) {
    return {.mesh = std::move(mesh), .skins = {{.replaceable = texture}}, .flags = Part::kTwoSided, .geoset = geoset};
}

Model villager() {
    constexpr u32 kBreathMs = 4000;
    const auto swaying = [](float turns) {
        return looping<vec4>(kBreathMs, {rotation({0, 1, 0}, 0), rotation({0, 1, 0}, turns), rotation({0, 1, 0}, 0)});
    };
    Mesh body, legs, boots;
    body.add(worn(Mesh().ball({0.01F, 0, 1.8F}, {0.13F, 0.12F, 0.15F}, 10), kChest, kFace));
    body.add(worn(Mesh().limb({{0, 0, 1.55F, 0.06F}, {0, 0, 1.7F, 0.055F}}, 6), kChest, kSkin));
    Mesh trunk = Mesh().lathe({{0, 0.95F}, {0.21F, 0.96F}, {0.19F, 1.15F}, {0.25F, 1.5F}, {0.06F, 1.62F}}, 10);
    body.add(worn(trunk.edit([](Vertex& vertex) { vertex.position.x *= 0.7F; }), kChest, kShirt));
    for (const float side : {1.0F, -1.0F}) {
        const VillagerBone arm = side > 0 ? kLeftArm : kRightArm;
        const vec3 elbow{0, 0.31F * side, 1.22F}, hand{0.24F, 0.32F * side, 1.1F};
        body.add(worn(Mesh().limb({{0, 0.2F * side, 1.54F, 0.08F}, {elbow, 0.065F}, {hand, 0.05F}}, 6), arm, kShirt));
        body.add(worn(Mesh().ball(hand + vec3(0.04F, 0, -0.02F), vec3(0.06F), 6), arm, kSkin));
        const float y = 0.11F * side;
        legs.add(
            worn(Mesh().limb({{0, y, 0.05F, 0.06F}, {0.02F, y, 0.55F, 0.08F}, {0, y, 1, 0.11F}}, 7), kHips, kTrousers));
        body.add(worn(Mesh().ball({0.06F, y, 0.05F}, {0.15F, 0.07F, 0.06F}, 6), kHips, kLeather));
        boots.add(worn(Mesh().limb({{0, y, 0.04F, 0.075F}, {0.02F, y, 0.45F, 0.1F}}, 7), kHips, kLeather));
    }
    const Mesh robe = worn(Mesh().lathe({{0.3F, 0.08F}, {0.24F, 0.6F}, {0.17F, 1.02F}}, 10), kHips, kTrousers);
    const Mesh crop = worn(Mesh().ball({-0.025F, 0, 1.845F}, {0.14F, 0.135F, 0.13F}, 8), kChest, kFace);
    const Mesh beard =
        worn(Mesh().limb({{0.14F, 0, 1.45F, 0}, {0.1F, 0, 1.62F, 0.07F}, {0.06F, 0, 1.71F, 0.08F}}, 6), kChest, kFace);
    const auto capeAt = [](vec2 at) {
        const float across = 2 * at.x - 1;
        return vec3(-0.36F + 0.2F * at.y + 0.1F * across * across, across * (0.36F - 0.12F * at.y),
                    0.4F + 1.17F * at.y);
    };
    return {
        .parts = {partOf(body, 0), partOf(crop, 2, kHairTexture), partOf(beard, 102, kHairTexture), partOf(boots, 502),
                  partOf(legs, 1301), partOf(robe, 1302),
                  partOf(worn(Mesh().sheet({6, 2}, capeAt), kChest, kFace), 1502, kItemTexture)},
        .bones = {{},
                  {.parent = kHips, .pivot = {0, 0, 1}, .rotation = swaying(0.004F)},
                  {.parent = kChest, .pivot = {0, 0.2F, 1.54F}, .rotation = swaying(-0.01F)},
                  {.parent = kChest, .pivot = {0, -0.2F, 1.54F}, .rotation = swaying(-0.006F)}},
        .reach = {{-0.5F, -0.5F, 0}, {0.5F, 0.5F, 2.05F}},
        .attachments = {
            {1, kRightArm, {0.28F, -0.32F, 1.08F}}, {2, kLeftArm, {0.28F, 0.32F, 1.08F}}, {11, kChest, {0, 0, 1.88F}}}};
}

void addProps(Catalogue& files) {
    const auto plain = [&](const std::string& name, Colour colour) {
        return files.add(name + ".blp", [=] { return encodeBlp(Canvas({8, 8}, opaque(colour)), Encoding::Raw); });
    };
    plain(R"(Item\ObjectComponents\Head\Straw)", rgb(0xE0C470));
    plain(R"(Item\ObjectComponents\Cape\Crimson)", rgb(0x982828));
    plain(R"(Character\Valefolk\HairBrown)", rgb(0x5C3818));
    plain(R"(Character\Valefolk\HairGrey)", rgb(0xD8D8D8));
    const std::string wood = plain(R"(Item\ObjectComponents\Weapon\Ash)", rgb(0x9C7848));
    const std::string iron = plain(R"(Item\ObjectComponents\Weapon\Iron)", rgb(0x585C64));
    const std::string flame = plain(R"(World\Lantern\Pane)", rgb(0xFFD890));

    const Mesh hat = Mesh().lathe({{0.3F, -0.03F}, {0.15F, 0.02F}, {0.12F, 0.13F}, {0, 0.15F}}, 12);
    addModel(files, R"(Item\ObjectComponents\Head\Hat_VaM)", {.parts = {partOf(hat, 0, kItemTexture)}});

    Mesh tines;
    for (const float y : {-0.11F, 0.0F, 0.11F})
        tines.limb({{0, 0, 0.8F, 0.018F}, {0, y, 0.92F, 0.016F}, {0, y, 1.25F, 0.006F}}, 4);
    const Mesh shaft = Mesh().limb({{0, 0, -1.05F, 0.022F}, {0, 0, 0.82F, 0.022F}}, 5);
    addModel(files, R"(Item\ObjectComponents\Weapon\Pitchfork)",
             {.parts = {{.mesh = shaft, .skins = {{wood}}}, {.mesh = tines, .skins = {{iron}}}}});

    const vec3 light{0.55F, 0, 2.2F};
    Mesh post =
        Mesh().box({-0.06F, -0.06F, 0}, {0.06F, 0.06F, 2.6F}, 1).box({0, -0.04F, 2.42F}, {0.7F, 0.04F, 2.5F}, 1);
    post.add(Mesh().lathe({{0.17F, 0.13F}, {0, 0.24F}}, 6), light);
    const Mesh pane = Mesh().add(Mesh().lathe({{0, -0.15F}, {0.09F, -0.15F}, {0.13F, 0.13F}}, 6), light);
    addModel(files, R"(World\Lantern\Lantern)",
             {.parts = {{.mesh = post, .skins = {{wood}}}, {.mesh = pane, .skins = {{flame}}, .flags = Part::kUnlit}},
              .lights = {{light, rgb(0xFFB060), 1.5F}}});
}

void addFigureTables(Catalogue& files) {
    constexpr u32 kDeer = 1, kVillager = 2, kRace = 1, kHat = 1, kBoots = 2, kRobe = 3, kCape = 4;
    const auto add = [&](const std::string& name, const Table& table) {
        files.add("DBFilesClient\\" + name + ".dbc", table.encode());
    };

    add("CreatureModelData", Table(28)
                                 .row(kDeer)
                                 .text(2, R"(Creature\Deer\Deer.mdx)")
                                 .real(4, 1)
                                 .row(kVillager)
                                 .text(2, R"(Character\Valefolk\Villager.mdx)")
                                 .real(4, 1));
    Table displays(16);
    const auto display = [&](u32 model, float scale) -> Table& {
        return displays.row(displays.rows() + 1).integer(1, model).real(4, scale).integer(5, 255);
    };
    display(kDeer, 1).text(6, "Red");
    display(kDeer, 1.25F).text(6, "White");
    display(kVillager, 1).integer(3, 1);
    display(kVillager, 0.95F).integer(3, 2);
    add("CreatureDisplayInfo", displays);

    Table extras(21);
    extras.row(1).integer(1, kRace).integer(8, kHat).integer(14, kBoots).text(20, "Farmer.blp");
    extras.row(2).integer(1, kRace).integer(6, 1).integer(7, 1).integer(11, kRobe).integer(18, kCape).text(20,
                                                                                                           "Elder.blp");
    add("CreatureDisplayInfoExtra", extras);

    Table items(25);
    items.row(kHat).text(1, "Hat.mdx").text(3, "Straw");
    items.row(kBoots).integer(7, 1);
    items.row(kRobe).integer(9, 1);
    items.row(kCape).text(3, "Crimson").integer(7, 1);
    add("ItemDisplayInfo", items);

    Table sections(10);
    for (const char* hair : {"Brown", "Grey"}) {
        const u32 colour = sections.rows();
        sections.row(colour + 1)
            .integer(1, kRace)
            .integer(3, 3)
            .integer(9, colour)
            .text(4, R"(Character\Valefolk\Hair)" + std::string(hair) + ".blp");
    }
    add("CharSections", sections);
    add("ChrRaces", Table(69).row(kRace).integer(4, 3).text(6, "Va"));
    add("CharHairGeosets", Table(6).row(1).integer(1, kRace).integer(4, 2));
    add("CharacterFacialHairStyles", Table(8).row(kRace).integer(2, 1).integer(3, 2));
    add("GameObjectDisplayInfo", Table(19).row(1).text(1, R"(World\Lantern\Lantern.mdx)"));
}

}  // namespace

void addVillagers(Catalogue& files) {
    addModel(files, R"(Character\Valefolk\Villager)", villager());
    files.addTexture(
        "BakedNpcTextures\\Farmer", [] { return bakedClothes(rgb(0xE8E0C8), rgb(0x486890)); }, Encoding::Raw);
    files.addTexture(
        "BakedNpcTextures\\Elder", [] { return bakedClothes(rgb(0x405888), rgb(0x384C78)); }, Encoding::Raw);
    addProps(files);
    addFigureTables(files);
}

}  // namespace skyproof::demo
