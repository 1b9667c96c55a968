// The arrays and tracks that the records of an M2 point to.
#pragma once

#include <algorithm>
#include <functional>

#include "formats/m2.hpp"
#include "formats/validation.hpp"

namespace skyproof::formats {

struct M2Array {
    std::uint32_t count, offset;
};

/// A float, or a vector of them.
template <typename T>
concept HoldsFloats = std::is_floating_point_v<T> || std::is_floating_point_v<typename T::value_type>;

/// Follows the offsets in an M2's records. Each method takes a record, and the offset in it of the field to follow.
class M2Decoder {
public:
    M2Decoder(const Reader& file, const std::vector<M2Sequence>& sequences, std::size_t sequence,
              const std::optional<Reader>& anim);

    template <typename T>
    std::vector<T> array(const Reader& record, std::size_t field, std::string_view what) {
        return read<T>(file_, record.at<M2Array>(field), what);
    }
    std::vector<Reader> records(std::size_t headerField, std::size_t recordSize, std::string_view what,
                                std::size_t most = 8192) const;
    std::string text(const Reader& record, std::size_t field);

    /// Reads a track. One that cannot be understood is left without keys, and logged as a repair.
    template <typename Stored, typename Convert = std::identity>
    auto track(const Reader& record, std::size_t field, Convert convert = {}) {
        Track<std::decay_t<std::invoke_result_t<Convert, Stored>>> result;
        record.salvage(kTrackLeftOut, [&] {
            const Keys keys = findKeys(record.slice(field, 20, "track"));
            result.linear = keys.linear;
            result.loopMs = keys.loopMs;
            if (keys.source == nullptr) return;
            fill(result, *keys.source, read<std::uint32_t>(*keys.source, keys.times, "key times"),
                 read<Stored>(*keys.source, keys.values, "key values"), convert);
        });
        return result;
    }

    Track<float> fractionTrack(const Reader& record, std::size_t field);
    Track<glm::quat> boneRotationTrack(const Reader& record, std::size_t field);
    Track<glm::quat> uvRotationTrack(const Reader& record, std::size_t field);

    /// A track over a particle's life.
    template <typename Stored, typename Convert = std::identity>
    auto life(const Reader& record, std::size_t field, Convert convert = {}) {
        Track<std::decay_t<std::invoke_result_t<Convert, Stored>>> result;
        record.salvage(kTrackLeftOut, [&] {
            fill(result, record, array<std::uint16_t>(record, field, "key times"),
                 array<Stored>(record, field + 8, "key values"), convert);
        });
        return result;
    }

    static float fraction(std::int16_t stored) { return float(stored) / 32767; }

private:
    static constexpr std::string_view kTrackLeftOut = "the track is left out";

    struct Keys {
        bool linear = true;
        std::optional<std::uint32_t> loopMs;
        const Reader* source = nullptr;
        M2Array times{}, values{};
    };

    Keys findKeys(const Reader& track) const;
    void spend(std::size_t bytes);

    template <typename T>
    std::vector<T> read(const Reader& source, M2Array place, std::string_view what) {
        if (place.count > 0) spend(source.slice(place.offset, place.count * sizeof(T), what).size());
        return source.array<T>(place.offset, place.count, what);
    }

    template <typename T, typename Time, typename Stored, typename Convert>
    static void fill(Track<T>& track, const Reader& record, const std::vector<Time>& times,
                     const std::vector<Stored>& values, Convert convert) {
        const std::size_t count = lengthWithin(record, 0, times.size(), values.size(), "a track's keys");
        track.times.assign(times.begin(), times.begin() + count);
        track.values.reserve(count);
        for (std::size_t i = 0; i < count; ++i) {
            // Sampling needs sorted times, so a time that goes backwards is raised to the one before.
            if (i > 0) track.times[i] = std::max(track.times[i], track.times[i - 1]);
            if constexpr (HoldsFloats<Stored>) {
                track.values.push_back(convert(finite(record, values[i])));
            } else {
                track.values.push_back(convert(values[i]));
            }
        }
    }

    Reader file_;
    std::optional<Reader> anim_;
    std::size_t sequence_;
    bool external_, firstExternal_;
    std::size_t allowance_;
    std::vector<std::uint32_t> loopsMs_;
};

/// Reads the particle emitters and the ribbons into a model whose bones, textures and materials have been read.
void readM2Effects(M2Decoder& decoder, M2& model);

}  // namespace skyproof::formats
