// M2 models of version 264. Space is right-handed: +X forward, +Y left, +Z up, in yards.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "formats/reader.hpp"

namespace skyproof::formats {

/// Bounds as the file stores them. In a model with no mesh they may be garbage.
struct M2Bounds {
    glm::vec3 min{0}, max{0};
    float radius = 0;
};

struct M2Sequence {
    std::uint16_t id = 0;  ///< 0 is Stand.
    std::uint16_t variation = 0;
    std::uint32_t durationMs = 0;
    bool playsOnce = false;
    bool external = false;     ///< Its keys are in an .anim file.
    std::size_t keysFrom = 0;  ///< The sequence that holds its keys: itself, or the end of its alias chain.
    M2Bounds bounds;
    std::uint16_t chance = 0;                  ///< How often this variation is chosen, out of 32767.
    std::uint32_t fadeMs = 0;                  ///< How long the pose before it takes to give way.
    std::optional<std::size_t> nextVariation;  ///< A valid index, though the chain may run in a circle.
};

/// A value over the one sequence that was read, or over a global loop. There are as many times as values.
template <typename T>
struct Track {
    bool linear = true;                   ///< Otherwise each key holds until the next.
    std::optional<std::uint32_t> loopMs;  ///< The length of the global loop that it follows.
    std::vector<std::uint32_t> times;     ///< In milliseconds; over a particle's life, 0 to `kLifeEnd`.
    std::vector<T> values;
};

inline constexpr double kLifeEnd = 32767;

enum class Billboard : std::uint8_t { None, Spherical, AboutX, AboutY, AboutZ };

struct M2Bone {
    std::optional<std::uint16_t> parent;  ///< Always an earlier bone.
    Billboard billboard = Billboard::None;
    bool ignoresParentTranslation = false, ignoresParentScale = false, ignoresParentRotation = false;
    glm::vec3 pivot{0};
    Track<glm::vec3> translation;
    Track<glm::quat> rotation;
    Track<glm::vec3> scale;
};

struct M2Vertex {
    glm::vec3 position;
    glm::u8vec4 weights;  ///< Bone weights, where 255 is 1.
    glm::u8vec4 bones;    ///< Bone indices; 0 wherever the weight is 0.
    glm::vec3 normal;     ///< May be zero.
    std::array<glm::vec2, 2> uv;
};

struct M2Texture {
    std::uint32_t type = 0;  ///< Type 0 is a named file; other types are replaceable.
    bool repeatsU = false, repeatsV = false;
    std::string name;
};

struct M2Material {
    static constexpr std::uint16_t kUnlit = 0x1, kUnfogged = 0x2, kTwoSided = 0x4, kNoDepthTest = 0x8,
                                   kNoDepthWrite = 0x10;

    std::uint16_t flags = 0;
    std::uint16_t blend = 0;
};

struct M2Colour {
    Track<glm::vec3> rgb;
    Track<float> alpha;
};

struct M2UvAnimation {
    Track<glm::vec3> translation;
    Track<glm::quat> rotation;
    Track<glm::vec3> scale;
};

struct M2Emitter {
    static constexpr std::uint32_t kAlignsWithVelocity = 0x4, kMovesWithEmitter = 0x10, kInheritsScale = 0x20,
                                   kSphereEmitsUp = 0x100, kLiesFlat = 0x1000, kRandomCell = 0x10000,
                                   kDrawsHead = 0x20000, kDrawsTail = 0x40000;
    enum class Shape : std::uint8_t { Plane = 1, Sphere = 2, Spline = 3 };

    std::uint32_t flags = kDrawsHead;
    glm::vec3 position{0};
    std::uint16_t bone = 0, texture = 0, blend = 0;
    Shape shape = Shape::Plane;
    std::int16_t priorityPlane = 0;
    std::uint16_t rows = 1, columns = 1;  ///< The grid of the texture's atlas; never 0.
    Track<float> speed, speedVariation, polarRange, azimuthRange, gravity, lifeSeconds, birthsPerSecond;
    Track<float> sizeX, sizeY;  ///< A plane's size, a sphere's inner and outer radii, or a spline's range.
    Track<float> zSource, enabled;
    float lifeVariation = 0;
    Track<glm::vec3> colourOverLife;  ///< 0 to 1.
    Track<float> alphaOverLife, headCellOverLife, tailCellOverLife;
    Track<glm::vec2> halfSizeOverLife;
    glm::vec2 sizeVariation{0};
    float tailSeconds = 0;
    float twinklesPerSecond = 0, twinkleShare = 1;
    glm::vec2 twinkleScale{1};  ///< The minimum and the maximum.
    float drag = 0;
    float startAngle = 0, startAngleVariation = 0, spin = 0, spinVariation = 0;  ///< Radians, and radians a second.
    glm::vec3 wind{0};
    std::vector<glm::vec3> spline;
};

struct M2Ribbon {
    std::uint16_t bone = 0, texture = 0, material = 0;
    glm::vec3 position{0};
    Track<glm::vec3> rgb;
    Track<float> alpha, heightAbove, heightBelow, cell, visible;
    float edgesPerSecond = 0, edgeLifeSeconds = 0, gravity = 0;
    std::uint16_t rows = 1, columns = 1;  ///< Never 0.
    std::int16_t priorityPlane = 0;
};

/// A point light.
struct M2Light {
    std::optional<std::uint16_t> bone;
    glm::vec3 position{0};
    Track<glm::vec3> rgb;
    Track<float> strength, enabled;
};

/// A place where another model can be attached.
struct M2Attachment {
    std::uint16_t bone = 0;
    glm::vec3 position{0};  ///< In model space.
};

/// What moves in a model, during one of its sequences.
struct M2Motion {
    M2Sequence sequence;
    std::vector<M2Bone> bones;  ///< At least one.
    std::vector<M2Colour> colours;
    std::vector<Track<float>> weights;
    std::vector<M2UvAnimation> uvAnimations;
    std::vector<M2Emitter> emitters;
    std::vector<M2Ribbon> ribbons;
    std::vector<M2Light> lights;
};

/// A parsed model. Every number is finite, except in the bounds. Every index is in range, except in the lookup tables,
/// which `parseSkin` checks as it uses them.
struct M2 {
    static constexpr std::uint32_t kHasCombiners = 0x8, kSortsSubmeshes = 0x10;

    std::uint32_t flags = 0;
    std::uint32_t skinCount = 0;  ///< Its levels of detail, each in a .skin file. Only the first is drawn.
    M2Bounds bounds;              ///< Over all sequences.
    std::vector<M2Vertex> vertices;
    std::vector<M2Texture> textures;
    std::vector<M2Material> materials;
    std::vector<std::uint16_t> textureLookup, coordinateLookup, weightLookup, uvAnimationLookup, combiners;
    M2Motion motion;
    std::map<std::uint32_t, M2Attachment> attachments;  ///< By id.
};

/// Reads the sequences. There is at least one: a model that stores none is given an empty Stand.
std::vector<M2Sequence> parseM2Sequences(const Reader& file);

/// Reads a model with the keys of one of its sequences, given by its index. If those keys are external they come from
/// `anim`, and without it their tracks are empty.
M2 parseM2(const Reader& file, std::size_t sequence = 0, const std::optional<Reader>& anim = {});

}  // namespace skyproof::formats
