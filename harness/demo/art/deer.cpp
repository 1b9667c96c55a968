#include "demo/art/effects.hpp"
#include "demo/craft/noise.hpp"

namespace skyproof::demo {
namespace {

enum DeerBone : u8 { kBody, kNeck, kFirstLeg };  // Each leg is a thigh and then a shin.

constexpr vec3 kSideways{0, 1, 0};

/// How a deer moves through one sequence. Angles are in turns.
struct Gait {
    Sequence sequence;
    float stride, bounce, neck, nod;
    std::array<float, 4> legPhases;
};

// Stand is not first, as in many of the game's models.
constexpr std::array<Gait, 4> kGaits{{
    {{.id = 4, .ms = 1200}, 0.055F, 0.01F, 0.02F, 0.01F, {0, 0.5F, 0.75F, 0.25F}},
    {{.id = 0, .ms = 4000}, 0, 0.006F, 0, 0.015F, {}},
    {{.id = 5, .ms = 600}, 0.13F, 0.12F, 0.05F, 0.02F, {0, 0.08F, 0.5F, 0.58F}},
    {{.id = 61, .ms = 3000, .external = true}, 0, 0, 0.27F, 0.012F, {}},
}};

template <typename T, typename Pose>
Track<T> forEachGait(Pose poseAt) {
    constexpr int kKeys = 12;
    Track<T> track;
    for (const Gait& gait : kGaits) {
        auto& keys = track.bySequence.emplace_back();
        for (int key = 0; key <= kKeys; ++key) keys.push_back(poseAt(gait, float(key) / kKeys));
    }
    return track;
}

/// Binds a piece to a bone and adds it to the mesh. The texture runs from the back, at its top, to the belly.
void attach(Mesh& whole, Mesh piece, int bone) {
    whole.add(piece.edit([=](Vertex& vertex) {
        vertex.bone = u8(bone);
        vertex.uv = {0.5F + 0.3F * vertex.position.x, 0.5F - 0.45F * vertex.normal.z};
    }));
}

void addLeg(Model& deer, Mesh& coat, int leg) {
    const bool hind = leg >= 2;
    const vec3 hip{hind ? -0.55F : 0.45F, leg % 2 == 0 ? 0.15F : -0.15F, 1.2F};
    const vec3 knee = hip + vec3(hind ? -0.14F : 0.03F, 0, -0.62F);
    const int thigh = kFirstLeg + 2 * leg;
    attach(coat, Mesh().limb({{knee, 0.05F}, {blend(knee, hip, 0.55F), hind ? 0.13F : 0.09F}, {hip, 0.14F}}, 6), thigh);
    attach(coat, Mesh().limb({{knee.x + 0.03F, knee.y, 0, 0.04F}, {knee + vec3(0, 0, 0.04F), 0.05F}}, 5), thigh + 1);
    deer.bones.push_back(
        {.parent = kBody, .pivot = hip, .rotation = forEachGait<vec4>([=](const Gait& gait, float turn) {
                                            return rotation(kSideways, gait.stride * sine(turn + gait.legPhases[leg]));
                                        })});
    deer.bones.push_back({.parent = i16(thigh),
                          .pivot = knee,
                          .rotation = forEachGait<vec4>([=](const Gait& gait, float turn) {
                              return rotation(kSideways,
                                              1.5F * gait.stride * saturate(sine(turn + gait.legPhases[leg] - 0.2F)));
                          })});
}

Mesh antlers() {
    Mesh mesh;
    for (const float side : {-1.0F, 1.0F}) {
        const vec3 root{0.88F, 0.06F * side, 2.02F}, bend{0.74F, 0.3F * side, 2.35F}, top{0.8F, 0.36F * side, 2.75F};
        mesh.limb({{root, 0.03F}, {bend, 0.026F}, {top, 0.008F}}, 4);
        for (const vec3 fork : {blend(root, bend, 0.4F), bend, blend(bend, top, 0.45F)}) {
            mesh.limb({{fork, 0.02F}, {fork + vec3(0.22F, 0.04F * side, 0.17F), 0.005F}}, 3);
        }
    }
    return mesh.edit([](Vertex& vertex) { vertex.bone = kNeck; });
}

Canvas deerCoat(Colour back, Colour belly) {
    return painted({128, 64}, [&](vec2 uv) {
        const float dapple = ramp(0.25F, 0.12F, glm::length(tilingCell(uv, {24, 9}, 45).fromCentre)) *
                             ramp(0.4F, 0.3F, uv.y) * ramp(0.65F, 0.6F, uv.x);
        return opaque(blend(back * (0.8F + 0.5F * uv.y), belly, std::max(0.7F * dapple, ramp(0.62F, 0.9F, uv.y))));
    });
}

Canvas redCoat() {
    return deerCoat(rgb(0xA86434), rgb(0xF0E0C8));
}

Canvas whiteCoat() {
    return deerCoat(rgb(0xD0D4DC), rgb(0xFFFFFF));
}

}  // namespace

void addDeer(Catalogue& files) {
    Model deer{.bones = {}, .sequences = {}, .reach = {{-1.5F, -0.5F, -0.1F}, {2.2F, 0.5F, 3}}};
    for (const Gait& gait : kGaits) deer.sequences.push_back(gait.sequence);
    deer.bones.push_back({.translation = forEachGait<vec3>(
                              [](const Gait& gait, float turn) { return vec3(0, 0, gait.bounce * sine(turn)); })});
    deer.bones.push_back(
        {.parent = kBody, .pivot = {0.45F, 0, 1.22F}, .rotation = forEachGait<vec4>([](const Gait& gait, float turn) {
                                                          return rotation(kSideways, gait.neck + gait.nod * sine(turn));
                                                      })});
    Mesh coat, head;
    attach(coat,
           Mesh()
               .limb({{-0.8F, 0, 1.26F, 0},
                      {-0.62F, 0, 1.22F, 0.27F},
                      {-0.15F, 0, 1.18F, 0.27F},
                      {0.4F, 0, 1.18F, 0.31F},
                      {0.7F, 0, 1.24F, 0}},
                     8)
               .limb({{-0.72F, 0, 1.36F, 0.06F}, {-0.94F, 0, 1.42F, 0.02F}}, 4),
           kBody);
    head.limb({{0.42F, 0, 1.2F, 0.24F}, {0.72F, 0, 1.58F, 0.14F}, {0.86F, 0, 1.95F, 0.11F}}, 7);
    head.limb({{0.74F, 0, 1.97F, 0}, {0.9F, 0, 1.95F, 0.14F}, {1.24F, 0, 1.84F, 0.06F}, {1.28F, 0, 1.83F, 0}}, 6);
    for (const float side : {-1.0F, 1.0F})
        head.limb(
            {{0.83F, 0.08F * side, 2, 0.02F}, {0.8F, 0.19F * side, 2.06F, 0.05F}, {0.77F, 0.31F * side, 2.12F, 0}}, 4);
    attach(coat, head, kNeck);
    for (int leg = 0; leg < 4; ++leg) addLeg(deer, coat, leg);

    const std::string horn =
        files.addTexture("Creatures\\Antler", [] { return Canvas({8, 8}, opaque(rgb(0xE0D0B0))); });
    files.addTexture("Creatures\\DeerRed", redCoat);
    files.addTexture("Creatures\\DeerWhite", whiteCoat);
    // A display's skins lie beside its model.
    files.add(R"(Creature\Deer\Red.blp)", [] { return encodeBlp(redCoat(), Encoding::Dxt1); });
    files.add(R"(Creature\Deer\White.blp)", [] { return encodeBlp(whiteCoat(), Encoding::Dxt1); });
    deer.attachments = {{0, kBody, {0, 0, 1.47F}}};  // Where a rider sits.
    deer.parts = {{.mesh = coat, .skins = {{""}}}, {.mesh = antlers(), .skins = {{horn}}}};
    addModel(files, "Creature\\Deer\\Deer", deer);
}

}  // namespace skyproof::demo
