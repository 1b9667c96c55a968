#include "demo/art/effects.hpp"

#include "demo/art/foliage.hpp"
#include "demo/art/ground.hpp"
#include "demo/craft/noise.hpp"

namespace skyproof::demo {
namespace {

/// A radial falloff: 1 at a texture's centre, and 0 just inside its edge.
float spot(vec2 uv) {
    const float inside = saturate(1 - glm::distance(uv, vec2(0.5F)) / 0.48F);
    return inside * inside * (1.4F - 0.4F * inside);
}

/// Sprites have no mip levels: in a small level the middle bleeds to the edge, and the card shows as a square.
std::string addSprite(Catalogue& files, const std::string& name, Encoding encoding, vec4 (*colourAt)(vec2)) {
    return files.addTexture("Effects\\" + name, [=] { return painted({64, 64}, colourAt); }, encoding, Mips::None);
}

Part unlitCard(vec3 centre, vec3 right, vec3 up, const std::string& texture, ModelBlend blend, u8 bone = 0) {
    return {.mesh = Mesh().card(centre, right, up).edit([=](Vertex& vertex) { vertex.bone = bone; }),
            .skins = {{texture, false}},
            .blend = blend,
            .flags = Part::kUnlit | Part::kTwoSided};
}

Emitter smokeFrom(vec3 position, const std::string& puff) {
    return {.position = position,
            .texture = puff,
            .blend = ModelBlend::Alpha,
            .perSecond = 2.5F,
            .lifeSeconds = 5,
            .speed = 1.1F,
            .spreadRadians = 0.2F,
            .sideYards = 0.2F,
            .colours = {Colour(0.4F), Colour(0.5F), Colour(0.55F)},
            .alphas = {0.05F, 0.26F, 0},
            .radii = {0.35F, 0.8F, 1.6F}};
}

Model flamesModel(const std::string& glow, const std::string& puff, const std::string& tongue) {
    const vec3 heart{0, 0, 0.7F};
    Model model{.parts = {unlitCard(heart, {0, 2, 0}, {0, 0, 2}, glow, ModelBlend::AddColour, 1),
                          unlitCard(heart, {0, 0.5F, 0}, {0, 0, 0.75F}, tongue, ModelBlend::Add, 2)}};
    model.parts[0].colour =
        looping<vec3>(900, {rgb(0x883C10), rgb(0x6C2C0C), rgb(0x904414), rgb(0x74300C), rgb(0x883C10)});
    model.bones.push_back({.pivot = heart, .flags = Bone::kFacesEye});
    model.bones.push_back(
        {.flags = Bone::kTurnsToEye, .scale = looping<vec3>(700, {vec3(1), {1, 0.85F, 1.25F}, vec3(1)})});
    model.emitters = {{.position = {0, 0, 0.3F},
                       .texture = puff,
                       .perSecond = 34,
                       .lifeSeconds = 0.9F,
                       .speed = 1.6F,
                       .spreadRadians = 0.12F,
                       .sideYards = 0.6F,
                       .colours = {rgb(0xFFB848), rgb(0xF86C18), rgb(0xA02008)},
                       .alphas = {0.5F, 0.7F, 0},
                       .radii = {0.36F, 0.34F, 0.1F}},
                      {.position = heart,
                       .texture = glow,
                       .perSecond = 9,
                       .lifeSeconds = 2,
                       .speed = 1.5F,
                       .spreadRadians = 0.4F,
                       .sideYards = 0.5F,
                       .gravity = -0.2F,
                       .colours = {rgb(0xFFE8A0), rgb(0xFFB040), rgb(0xF05010)},
                       .alphas = {1, 1, 0},
                       .radii = {0.1F, 0.09F, 0.06F}}};
    model.reach.add({0, 0, 4.5F});
    return model;
}

Model campfireModel(Catalogue& files, Model flames, const std::string& glow, const std::string& puff) {
    Mesh stones, logs;
    for (int i = 0; i < 10; ++i)
        stones.add(Mesh().ball({1.15F, 0, 0.08F}, vec3(0.24F, 0.33F, Random(40, i)(0, 0.16F, 0.28F)), 5), {},
                   float(i) / 10);
    for (int i = 0; i < 5; ++i)
        logs.add(Mesh().limb({{0.8F, 0, 0, 0.13F}, {0, 0.1F, 0.7F, 0.08F}}, 5), {}, float(i) / 5);
    for (int i = 0; i < 3; ++i) {
        logs.add(Mesh().limb({{3.3F, -1.2F, 0.25F, 0},
                              {3.3F, -1.18F, 0.25F, 0.33F},
                              {3.3F, 1.2F, 0.25F, 0.3F},
                              {3.3F, 1.22F, 0.25F, 0}},
                             7),
                 {}, float(i) * 0.28F);
    }
    const std::string scorch = addSprite(files, "Scorch", Encoding::Dxt1,
                                         [](vec2 uv) { return opaque(Colour(1 - saturate(2 * spot(uv)) * 0.8F)); });
    const std::string firelight = addSprite(files, "Firelight", Encoding::Raw, [](vec2 uv) {
        return opaque(blend(Colour(128.0F / 255), Colour(1, 0.7F, 0.4F), saturate(1.8F * spot(uv))));
    });
    Part embers = unlitCard({0, 0, 0.12F}, {7, 0, 0}, {0, 7, 0}, glow, ModelBlend::AddColour);
    embers.colour = {{{rgb(0x582C0C)}}};
    const Part warmth = unlitCard({0, 0, 0.14F}, {8, 0, 0}, {0, 8, 0}, firelight, ModelBlend::MultiplyTwice);
    flames.parts.insert(
        flames.parts.begin(),
        {{.mesh = stones.faceted(), .skins = {{addGround(files, "Hearthstone", crag, 0x706050, 0xD0B090)}}},
         {.mesh = logs,
          .skins = {{files.addTexture("Effects\\Logs", [] { return bark(rgb(0x50301C), rgb(0xA87040), {7, 2}); })}}},
         unlitCard({0, 0, 0.1F}, {1.8F, 0, 0}, {0, 1.8F, 0}, scorch, ModelBlend::Multiply),
         embers,
         warmth});
    flames.emitters.push_back(smokeFrom({0, 0, 1.6F}, puff));
    return flames;
}

/// Three lights that chase one another round a ring, trailing ribbons.
Model wispsModel(const std::string& glow, const std::string& trail) {
    constexpr std::array kColours{rgb(0x70E0FF), rgb(0xA0FFC0), rgb(0xD0A0FF)};
    Model model;
    for (int wisp = 0; wisp < 3; ++wisp) {
        std::vector<vec3> path;
        for (int key = 0; key <= 32; ++key) {
            const float turn = float(key) / 32 + float(wisp) / 3;
            path.emplace_back(heading(turn) * 3.2F, 2.6F + 0.9F * sine(2 * turn + float(wisp) / 3));
        }
        const auto carrier = i16(model.bones.size());
        model.bones.push_back({.translation = looping(5000, path)});
        model.bones.push_back({.parent = carrier, .flags = Bone::kFacesEye});
        model.parts.push_back(unlitCard({}, {0, 0.9F, 0}, {0, 0, 0.9F}, glow, ModelBlend::Add, carrier + 1));
        model.parts.back().colour = {{{kColours[wisp]}}};
        model.ribbons.push_back({.bone = u32(carrier),
                                 .texture = trail,
                                 .colour = kColours[wisp],
                                 .halfWidth = 0.22F,
                                 .lifeSeconds = 1.5F});
    }
    model.reach = {{-4.2F, -4.2F, 0}, {4.2F, 4.2F, 4.5F}};
    return model;
}

}  // namespace

Effects addEffects(Catalogue& files) {
    const std::string glow =
        addSprite(files, "Glow", Encoding::Raw, [](vec2 uv) { return vec4(Colour(spot(uv)), saturate(8 * spot(uv))); });
    const std::string puff = addSprite(files, "Puff", Encoding::PaletteAlpha8, [](vec2 uv) {
        return vec4(1, 1, 1, saturate(spot(uv) * (1.7F + tilingNoise(uv, {4, 4}, 41, 2))));
    });
    const std::string tongue = addSprite(files, "Flame", Encoding::Dxt3, [](vec2 uv) {
        const float heat =
            ramp(0.42F * uv.y, 0, std::abs(uv.x - 0.5F + 0.08F * sine(uv.y * 1.5F) * (1 - uv.y))) * ramp(1, 0.8F, uv.y);
        return vec4(blend(rgb(0xF05810), rgb(0xFFD878), heat * uv.y), heat);
    });
    const std::string trail = addSprite(files, "Trail", Encoding::PaletteAlpha4, [](vec2 uv) {
        return vec4(1, 1, 1, (1 - uv.x) * ramp(0.5F, 0, std::abs(uv.y - 0.5F)));
    });
    const Model flames = flamesModel(glow, puff, tongue);
    return {
        .glow = glow,
        .flames = addModel(files, "World\\Effects\\Flames", flames),
        .campfire = addModel(files, "World\\Effects\\Campfire", campfireModel(files, flames, glow, puff)),
        .smoke = addModel(files, "World\\Effects\\Smoke",
                          {.emitters = {smokeFrom({}, puff)}, .reach = {{-2.5F, -2.5F, 0}, {2.5F, 2.5F, 8}}}),
        .wisps = addModel(files, "World\\Effects\\Wisps", wispsModel(glow, trail)),
    };
}

}  // namespace skyproof::demo
