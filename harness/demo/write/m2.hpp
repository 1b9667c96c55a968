// Models: an .m2, its .skin, and an .anim for each sequence that is kept outside.
#pragma once

#include <string>

#include "demo/craft/mesh.hpp"
#include "demo/write/writer.hpp"

namespace skyproof::demo {

/// Values at even steps through a sequence or a loop, the last at its end. One value is a constant.
template <typename T>
struct Track {
    std::vector<std::vector<T>> bySequence;
    u32 loopMs = 0;  ///< If not 0, the first values repeat at this period, whichever sequence plays.
};

template <typename T>
Track<T> looping(u32 loopMs, std::vector<T> values) {
    return {{std::move(values)}, loopMs};
}

/// A quaternion: x, y, z, w.
inline vec4 rotation(vec3 axis, float turns) {
    const vec2 half = heading(turns / 2);
    return {axis * half.y, half.x};
}

struct Bone {
    static constexpr u32 kFacesEye = 0x8, kTurnsToEye = 0x40;

    i16 parent = -1;
    vec3 pivot{};
    u32 flags = 0;
    Track<vec3> translation;
    Track<vec4> rotation;
    Track<vec3> scale;
};

enum class ModelBlend : u16 { Opaque, AlphaKey, Alpha, AddColour, Add, Multiply, MultiplyTwice };
enum class Combine : u16 { Opaque, Modulate, Add = 3, ModulateTwice };

struct Skin {
    std::string texture;  ///< Empty for a replaceable texture.
    bool repeats = true;
    bool reflects = false;
    Combine combine = Combine::Modulate;
    Track<vec3> scroll;
    u32 replaceable = 11;  ///< Its type, if it is one. 11 is a creature's first skin.
};

struct Part {
    static constexpr u16 kUnlit = 0x1, kUnfogged = 0x2, kTwoSided = 0x4;

    Mesh mesh;
    std::vector<Skin> skins;  ///< One or two.
    ModelBlend blend = ModelBlend::Opaque;
    u16 flags = 0;
    Track<vec3> colour;
    Track<float> alpha;
    u16 geoset = 0;
};

/// Particles that rise from a square. Their looks are given at birth, in mid-life and at death.
struct Emitter {
    vec3 position{};
    std::string texture;
    ModelBlend blend = ModelBlend::Add;
    float perSecond = 0, lifeSeconds = 0, speed = 0, spreadRadians = 0, sideYards = 0, gravity = 0;
    std::array<Colour, 3> colours{};
    std::array<float, 3> alphas{}, radii{};
};

/// The trail of a bone.
struct Ribbon {
    u32 bone = 0;
    vec3 position{};
    std::string texture;
    Colour colour{1};
    float halfWidth = 0, lifeSeconds = 0;
};

/// Where a model carries another.
struct AttachmentPoint {
    u16 id = 0, bone = 0;
    vec3 position{};
};

struct PointLight {
    vec3 position{};
    Colour colour{1};
    float intensity = 1;
};

struct Sequence {
    u16 id = 0;
    u32 ms = 1000;
    bool external = false;
};

struct Model {
    std::vector<Part> parts;  ///< Blended ones draw in this order.
    std::vector<Bone> bones{1};
    std::vector<Sequence> sequences{1};
    std::vector<Emitter> emitters;
    std::vector<Ribbon> ribbons;
    Box reach;  ///< Where animation goes beyond the meshes at rest.
    std::vector<AttachmentPoint> attachments;
    std::vector<PointLight> lights;

    Box bounds() const;
};

/// A model's files, each with the suffix that follows the model's name, such as "00.skin".
using FileSet = std::vector<std::pair<std::string, Bytes>>;

FileSet encodeModel(const Model& model, std::string_view name);

}  // namespace skyproof::demo
