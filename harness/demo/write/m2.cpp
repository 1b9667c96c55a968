#include "demo/write/m2.hpp"

#include <fmt/core.h>

namespace skyproof::demo {
namespace {

/// An M2Array: the count and offset by which these files refer to a list.
struct ArrayReference {
    u32 count = 0, offset = 0;
};

ArrayReference store(Writer& file, std::size_t count, const Writer& content) {
    if (count == 0) return {};
    file.align(16);
    const ArrayReference reference{u32(count), file.size()};
    file.put(content);
    return reference;
}

template <typename List>
ArrayReference store(Writer& file, const List& values) {
    return store(file, values.size(), Writer::of(values));
}

i16 fixedPoint(float unit) {
    return i16(unit * 32767);
}

std::array<u16, 4> packedRotation(vec4 quaternion) {
    const vec4 steps = glm::clamp((quaternion + 1.0F) * 32767.5F, 0.0F, 65535.0F);
    return {u16(steps.x), u16(steps.y), u16(steps.z), u16(steps.w)};
}

Writer boundsRecord(const Box& box) {
    return Writer::of(box, glm::distance(box.low, box.high) / 2);
}

/// Records of one kind, gathered until the header can point at them.
struct Records {
    Writer content;
    u16 count = 0;

    /// Returns the new record's index.
    template <typename... T>
    u16 add(const T&... fields) {
        content.put(fields...);
        return count++;
    }
};

class ModelEncoder {
public:
    explicit ModelEncoder(const Model& model) : model_(model), anims_(model.sequences.size()) { file_.zeros(0x138); }

    FileSet encode(std::string_view name) {
        for (const Sequence& sequence : model_.sequences) addSequence(sequence);
        for (const Bone& bone : model_.bones) addBone(bone);
        for (const Part& part : model_.parts) addPart(part);
        for (const Emitter& emitter : model_.emitters) addEmitter(emitter);
        for (const Ribbon& ribbon : model_.ribbons) addRibbon(ribbon);
        for (const PointLight& light : model_.lights) addLight(light);
        addAttachments();
        FileSet files{{"00.skin", encodeSkin()}};
        putHeader(name);
        files.emplace_back(".m2", file_.bytes());
        for (std::size_t i = 0; i < anims_.size(); ++i) {
            if (anims_[i].size() > 0)
                files.emplace_back(fmt::format("{:04}-00.anim", model_.sequences[i].id), anims_[i].bytes());
        }
        return files;
    }

private:
    /// Stores a track's keys, and returns the record that points at them. Call it once to a statement, since the order
    /// of calls decides the file's layout.
    template <typename T, typename Pack = std::identity>
    Writer track(const Track<T>& keys, Pack pack = {}) {
        std::vector<ArrayReference> times, values;
        for (std::size_t i = 0; i < keys.bySequence.size(); ++i) {
            const std::vector<T>& row = keys.bySequence[i];
            const u32 ms = keys.loopMs > 0 ? keys.loopMs : model_.sequences[i].ms;
            Writer stamps, packed;
            for (std::size_t key = 0; key < row.size(); ++key) {
                stamps.put(u32(key == 0 ? 0 : ms * key / (row.size() - 1)));
                packed.put(pack(row[key]));
            }
            Writer& home = keys.loopMs == 0 && model_.sequences[i].external ? anims_[i] : file_;
            times.push_back(store(home, row.size(), stamps));
            values.push_back(store(home, row.size(), packed));
        }
        Writer record = Writer::of(u16{1}, i16(keys.loopMs > 0 ? loops_.add(keys.loopMs) : -1));
        record.put(store(file_, times));
        record.put(store(file_, values));
        return record;
    }

    template <typename T>
    Writer constant(T value) {
        return track(Track<T>{{{value}}});
    }

    Writer noTrack() { return track(Track<float>{}); }

    /// Stores a track of three values: at a particle's birth, in mid-life and at its death.
    template <typename T, typename Pack>
    Writer overLife(const std::array<T, 3>& values, Pack pack) {
        Writer record = Writer::of(store(file_, std::array<u16, 3>{0, 11000, 32767}));
        record.put(store(file_, std::array{pack(values[0]), pack(values[1]), pack(values[2])}));
        return record;
    }

    void addSequence(const Sequence& sequence) {
        constexpr u32 kKeysInside = 0x20, kCrossFadeMs = 150;
        sequences_.add(sequence.id, u16{0}, sequence.ms, 0.0F, sequence.external ? 0 : kKeysInside, 32767, 0, 0,
                       kCrossFadeMs, boundsRecord(model_.bounds()), i16{-1}, sequences_.count);
    }

    void addBone(const Bone& bone) {
        constexpr u32 kAnimated = 0x200;
        const bool still =
            bone.translation.bySequence.empty() && bone.rotation.bySequence.empty() && bone.scale.bySequence.empty();
        Writer record = Writer::of(-1, bone.flags | (still ? 0 : kAnimated), bone.parent, u16{0}, 0);
        record.put(track(bone.translation));
        record.put(track(bone.rotation, packedRotation));
        record.put(track(bone.scale), bone.pivot);
        boneLookup_.add(bones_.add(record));
    }

    u16 addTexture(const std::string& name, bool repeats, u32 replaceable = 0) {
        const ArrayReference path = store(file_, name.size() + 1, Writer::of(name, '\0'));
        return textures_.add(name.empty() ? replaceable : 0, repeats ? 3 : 0, path);
    }

    u16 addMaterial(u16 flags, ModelBlend blend) {
        constexpr u16 kNoDepthWrite = 0x10;
        return materials_.add(u16(blend > ModelBlend::AlphaKey ? flags | kNoDepthWrite : flags), blend);
    }

    void addSkin(const Skin& skin, int unit) {
        textureLookup_.add(addTexture(skin.texture, skin.repeats, skin.replaceable));
        coordinateLookup_.add(i16(skin.reflects ? -1 : unit));
        combiners_.add(skin.combine);
        const bool scrolls = !skin.scroll.bySequence.empty();
        scrollLookup_.add(i16(scrolls ? scrolls_.add(track(skin.scroll), noTrack(), noTrack()) : -1));
    }

    u16 addSubmesh(const Mesh& mesh, u16 geoset) {
        const Box box = mesh.bounds();
        const vec3 centre = (box.low + box.high) / 2.0F;
        const auto first = std::array<std::size_t, 10>{
            geoset, 0, vertices_.count, mesh.vertices.size(), indices_.size(), mesh.indices.size(), bones_.count, 0,
            1,      0};
        Writer record;
        for (const std::size_t field : first) record.put(u16(field));
        for (const u16 index : mesh.indices) indices_.push_back(index + vertices_.count);
        for (const Vertex& vertex : mesh.vertices) {
            vertices_.add(vertex.position, 255, u32(vertex.bone), vertex.normal, vertex.uv, vertex.uv);
            slots_.push_back(vertex.bone);
        }
        return submeshes_.add(record, centre, centre, glm::distance(centre, box.high));
    }

    void addPart(const Part& part) {
        const u16 submesh = addSubmesh(part.mesh, part.geoset), material = addMaterial(part.flags, part.blend),
                  firstSkin = textureLookup_.count;
        for (int unit = 0; unit < std::ssize(part.skins); ++unit) addSkin(part.skins[unit], unit);
        const i16 colour = part.colour.bySequence.empty() ? -1 : colours_.add(track(part.colour), noTrack());
        const u16 weight = weightLookup_.add(
            weights_.add(part.alpha.bySequence.empty() ? constant(fixedPoint(1)) : track(part.alpha, fixedPoint)));
        batches_.add(u8{0x10}, u8(submesh), u16(hasCombiners() ? firstSkin : 0), submesh, submesh, colour, material,
                     u16{0}, u16(part.skins.size()), firstSkin, firstSkin, weight, firstSkin);
    }

    void addEmitter(const Emitter& emitter) {
        constexpr u32 kScalesWithModel = 0x20, kDrawsHead = 0x20000;
        constexpr u8 kPlane = 1;
        Writer record =
            Writer::of(-1, kScalesWithModel | kDrawsHead, emitter.position, u16{0}, addTexture(emitter.texture, false));
        record.put(ArrayReference{}, ArrayReference{}, u8(emitter.blend), kPlane, std::array<u16, 5>{0, 0, 0, 1, 1});
        for (const float value : {emitter.speed, 0.3F, emitter.spreadRadians, 3.1416F, emitter.gravity})
            record.put(constant(value));
        for (const float value : {emitter.lifeSeconds, emitter.perSecond}) record.put(constant(value), 0.0F);
        for (const float value : {emitter.sideYards, emitter.sideYards, 0.0F}) record.put(constant(value));
        record.put(overLife(emitter.colours, [](Colour colour) { return colour * 255.0F; }));
        record.put(overLife(emitter.alphas, fixedPoint));
        record.put(overLife(emitter.radii, [](float radius) { return vec2(radius); }));
        record.zeros(0x160 - record.size());
        record.put(vec4(0, 1, 1, 1));  // No twinkle.
        record.zeros(0x1C8 - record.size());
        emitters_.add(record, noTrack());
    }

    void addRibbon(const Ribbon& ribbon) {
        constexpr float kEdgesPerSecond = 20;
        Writer record =
            Writer::of(-1, ribbon.bone, ribbon.position, store(file_, std::array{addTexture(ribbon.texture, false)}));
        record.put(store(file_, std::array{addMaterial(Part::kUnlit | Part::kTwoSided, ModelBlend::Add)}));
        record.put(constant(ribbon.colour));
        record.put(constant(fixedPoint(1)));
        const Writer halfWidth = constant(ribbon.halfWidth);
        record.put(halfWidth, halfWidth, kEdgesPerSecond, ribbon.lifeSeconds, 0.0F, u16{1}, u16{1}, constant(u16{0}));
        ribbons_.add(record, constant(u8{1}), 0);
    }

    void addAttachments() {
        std::vector<i16> lookup;
        for (const AttachmentPoint& point : model_.attachments) {
            lookup.resize(std::max<std::size_t>(lookup.size(), point.id + 1), -1);
            lookup[point.id] = i16(attachments_.add(u32(point.id), u32(point.bone), point.position, noTrack()));
        }
        for (const i16 index : lookup) attachmentLookup_.add(index);
    }

    void addLight(const PointLight& light) {
        constexpr u16 kPoint = 1;
        Writer record = Writer::of(kPoint, i16{0}, light.position, noTrack(), noTrack());  // No ambient light.
        record.put(constant(light.colour));
        record.put(constant(light.intensity));
        lights_.add(record, noTrack(), noTrack(), noTrack());  // The client ignores the attenuation.
    }

    bool hasCombiners() const {
        return std::ranges::any_of(model_.parts, [](const Part& part) {
            return part.skins.size() > 1 || part.skins[0].combine != Combine::Modulate;
        });
    }

    /// The .m2 holds the vertices backwards, so that a reader which skips the skin's lookup draws nonsense.
    Bytes encodeSkin() {
        constexpr std::size_t kVertexBytes = 48;
        std::vector<u16> lookup;
        Writer backwards;
        for (int i = vertices_.count - 1; i >= 0; --i) {
            lookup.push_back(u16(i));
            backwards.put(std::span(vertices_.content.bytes()).subspan(i * kVertexBytes, kVertexBytes));
        }
        vertices_.content = backwards;
        Writer skin = Writer::of(std::string_view("SKIN"), std::array<ArrayReference, 5>{}, 21);
        skin.patch(4, std::array{store(skin, lookup), store(skin, indices_), store(skin, slots_),
                                 store(skin, submeshes_.count, submeshes_.content),
                                 store(skin, batches_.count, batches_.content)});
        return skin.bytes();
    }

    void putHeader(std::string_view name) {
        file_.patch(0x00, std::array{'M', 'D', '2', '0'});
        file_.patch(0x04, 264);
        file_.patch(0x08, store(file_, name.size() + 1, Writer::of(name, '\0')));
        file_.patch(0x10, hasCombiners() ? 0x8 : 0);
        file_.patch(0x44, 1);
        const Box bounds = model_.bounds();
        file_.patch(0xA0, bounds);
        file_.patch(0xB8, glm::distance(bounds.low, bounds.high) / 2);
        if (!hasCombiners()) combiners_ = {};
        const std::initializer_list<std::pair<u32, const Records*>> lists{
            {0x14, &loops_},        {0x1C, &sequences_},    {0x2C, &bones_},         {0x3C, &vertices_},
            {0x48, &colours_},      {0x50, &textures_},     {0x58, &weights_},       {0x60, &scrolls_},
            {0x70, &materials_},    {0x78, &boneLookup_},   {0x80, &textureLookup_}, {0x88, &coordinateLookup_},
            {0x90, &weightLookup_}, {0x98, &scrollLookup_}, {0xF0, &attachments_},   {0xF8, &attachmentLookup_},
            {0x108, &lights_},      {0x120, &ribbons_},     {0x128, &emitters_},     {0x130, &combiners_}};
        for (const auto& [offset, records] : lists) file_.patch(offset, store(file_, records->count, records->content));
    }

    const Model& model_;
    Writer file_;
    std::vector<Writer> anims_;
    Records loops_, sequences_, bones_, vertices_, colours_, textures_, weights_, scrolls_, materials_, ribbons_,
        emitters_;
    Records attachments_, attachmentLookup_, lights_;
    Records boneLookup_, textureLookup_, coordinateLookup_, weightLookup_, scrollLookup_, combiners_, submeshes_,
        batches_;
    std::vector<u16> indices_;
    std::vector<u32> slots_;
};

}  // namespace

Box Model::bounds() const {
    Box box = reach;
    for (const Part& part : parts) box.add(part.mesh.bounds());
    return box;
}

FileSet encodeModel(const Model& model, std::string_view name) {
    return ModelEncoder(model).encode(name);
}

}  // namespace skyproof::demo
