#include "formats/coverage.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace skyproof::formats {
namespace {

constexpr std::size_t kCoverageValues = kCoverageSide * kCoverageSide;

/// Widens values of `Bits` bits, the lowest first, to bytes. Each stored byte is one look-up.
template <unsigned Bits>
Coverage widenCoverage(const Reader& stored, std::string_view what) {
    constexpr unsigned kPerByte = 8 / Bits, kTop = (1U << Bits) - 1;
    static constexpr auto kWidened = [] {
        std::array<std::array<std::uint8_t, kPerByte>, 256> table{};
        for (unsigned byte = 0; byte < 256; ++byte) {
            for (unsigned i = 0; i < kPerByte; ++i) table[byte][i] = (byte >> (i * Bits) & kTop) * (255 / kTop);
        }
        return table;
    }();

    const std::span packed = stored.slice(0, kCoverageValues / kPerByte, what).bytes();
    Coverage coverage(kCoverageValues);
    std::uint8_t* next = coverage.data();
#pragma GCC unroll 8
    for (const std::byte byte : packed) {
        std::memcpy(next, kWidened[std::size_t(byte)].data(), kPerByte);
        next += kPerByte;
    }
    return coverage;
}

}  // namespace

Coverage decodeFourBitAlpha(const Reader& stored) {
    return widenCoverage<4>(stored, "4-bit alpha map");
}

Coverage decodeEightBitAlpha(const Reader& stored) {
    return stored.array<std::uint8_t>(0, kCoverageValues, "8-bit alpha map (as the WDT's flag 0x4 asks)");
}

Coverage decodeRunLengthAlpha(const Reader& stored) {
    // Runs may be empty, so the input needs a bound: twice what runs of one value each would take.
    const std::span bytes = stored.bytes().first(std::min(stored.size(), 4 * kCoverageValues));
    Coverage coverage(kCoverageValues);
    std::size_t read = 0;
    for (std::size_t written = 0; written < kCoverageValues;) {
        const unsigned control = read < bytes.size() ? unsigned(bytes[read]) : 0;
        const bool repeats = (control & 0x80U) != 0;
        // Stock files have runs that go past the map's end.
        const std::size_t count = std::min<std::size_t>(control & 0x7FU, kCoverageValues - written);
        const std::size_t end = read + 1 + (repeats ? 1 : count);
        if (end > bytes.size()) stored.from(read).fail("a run-length alpha map ends early");
        if (repeats) {
            std::memset(&coverage[written], int(bytes[read + 1]), count);
        } else {
            std::memcpy(&coverage[written], bytes.data() + read + 1, count);
        }
        read = end;
        written += count;
    }
    return coverage;
}

Coverage decodeShadow(const Reader& stored) {
    return widenCoverage<1>(stored, "shadow map");
}

void repeatEdges(Coverage& coverage) {
    for (std::size_t end = kCoverageSide; end <= kCoverageValues; end += kCoverageSide) {
        coverage[end - 1] = coverage[end - 2];
    }
    const auto lastRow = coverage.end() - kCoverageSide;
    std::copy(lastRow - kCoverageSide, lastRow, lastRow);
}

}  // namespace skyproof::formats
