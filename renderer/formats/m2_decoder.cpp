#include "formats/m2_decoder.hpp"

#include <algorithm>

#include <glm/ext/quaternion_geometric.hpp>

namespace skyproof::formats {
namespace {

glm::quat unitQuaternion(const glm::vec4& xyzw) {
    return glm::normalize(glm::quat(xyzw.w, xyzw.x, xyzw.y, xyzw.z));
}

}  // namespace

M2Decoder::M2Decoder(const Reader& file, const std::vector<M2Sequence>& sequences, std::size_t sequence,
                     const std::optional<Reader>& anim)
    : file_(file),
      anim_(anim),
      sequence_(sequences.at(sequence).keysFrom),
      external_(sequences[sequence_].external),
      firstExternal_(sequences.front().external),
      allowance_(8 * (file.size() + (anim ? anim->size() : 0))),
      loopsMs_(array<std::uint32_t>(file, 0x14, "global loops")) {}

// Records may all point at one large array, which would make a small file fill the memory.
void M2Decoder::spend(std::size_t bytes) {
    if (bytes > allowance_) file_.fail("its arrays overlap, and add up to many times the file's size");
    allowance_ -= bytes;
}

std::vector<Reader> M2Decoder::records(std::size_t headerField, std::size_t recordSize, std::string_view what,
                                       std::size_t most) const {
    const auto place = file_.at<M2Array>(headerField);
    if (place.count == 0) return {};
    Reader all = file_.slice(place.offset, place.count * recordSize, what);
    checkLimit(all, place.count, most, what);
    std::vector<Reader> result;
    while (all.remaining() > 0) result.push_back(all.take(recordSize));
    return result;
}

std::string M2Decoder::text(const Reader& record, std::size_t field) {
    std::vector<char> letters;
    record.salvage("the name is taken as empty", [&] { letters = array<char>(record, field, "name"); });
    return {letters.begin(), std::ranges::find(letters, '\0')};
}

M2Decoder::Keys M2Decoder::findKeys(const Reader& track) const {
    Keys keys{.linear = track.at<std::uint16_t>(0) != 0};
    const auto times = track.at<M2Array>(4), values = track.at<M2Array>(12);
    if (times.count == 0) return keys;
    if (values.count < times.count) track.fail("a track has times for more sequences than it has values for");

    if (const auto loop = track.at<std::int16_t>(2); loop >= 0) {
        checkIndex(track, loop, loopsMs_.size(), "a track's global loop");
        keys.loopMs = loopsMs_[loop];
    }
    const std::size_t entry = keys.loopMs || sequence_ >= times.count ? 0 : sequence_;
    const auto entryOf = [&](M2Array outer) {
        return file_.slice(outer.offset, outer.count * sizeof(M2Array), "track").at<M2Array>(entry * sizeof(M2Array));
    };
    keys.times = entryOf(times);
    keys.values = entryOf(values);

    // Offsets meant for an .anim file may also be valid in the M2, where they would read garbage.
    if (keys.loopMs || !(entry == sequence_ ? external_ : firstExternal_)) {
        keys.source = &file_;
    } else if (entry == sequence_ && anim_) {
        keys.source = &*anim_;
    }
    return keys;
}

Track<float> M2Decoder::fractionTrack(const Reader& record, std::size_t field) {
    return track<std::int16_t>(record, field, fraction);
}

Track<glm::quat> M2Decoder::boneRotationTrack(const Reader& record, std::size_t field) {
    return track<glm::vec<4, std::uint16_t>>(
        record, field, [](const auto& stored) { return unitQuaternion(glm::vec4(stored) * (2.F / 65535) - 1.F); });
}

// Files hold either float or packed 16-bit quaternions here. Only whether the keys are of unit length tells which.
Track<glm::quat> M2Decoder::uvRotationTrack(const Reader& record, std::size_t field) {
    bool holdsFloats = false;
    const bool readable = record.salvage(kTrackLeftOut, [&] {
        const Keys keys = findKeys(record.slice(field, 20, "track"));
        const auto isUnit = [](const glm::vec4& q) { return std::abs(glm::dot(q, q) - 1) < 0.02F; };
        holdsFloats = keys.source != nullptr &&
                      keys.values.offset + keys.values.count * sizeof(glm::vec4) <= keys.source->size() &&
                      std::ranges::all_of(read<glm::vec4>(*keys.source, keys.values, "key values"), isUnit);
    });
    if (!readable) return {};
    return holdsFloats ? track<glm::vec4>(record, field, unitQuaternion) : boneRotationTrack(record, field);
}

}  // namespace skyproof::formats
