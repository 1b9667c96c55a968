#include "formats/text.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <skyproof/error.hpp>

namespace skyproof::formats {
namespace {

struct Encoding {
    std::size_t unitBytes = 1;
    bool bigEndian = false;
};

constexpr char32_t kByteOrderMark = 0xFEFF;
constexpr char32_t kInvalid = 0xFFFFFFFF;

/// Takes one code unit off the front.
char32_t takeUnit(std::span<const std::byte>& rest, Encoding encoding) {
    if (rest.size() < encoding.unitBytes) return kInvalid;
    char32_t unit = 0;
    for (std::size_t i = 0; i < encoding.unitBytes; ++i) {
        unit = unit << 8 | char32_t(rest[encoding.bigEndian ? i : encoding.unitBytes - 1 - i]);
    }
    rest = rest.subspan(encoding.unitBytes);
    return unit;
}

/// Text that people save starts with a byte-order mark or an ASCII character, and either gives the encoding away.
Encoding detectEncoding(std::span<const std::byte> content) {
    for (const Encoding encoding : {Encoding{4, false}, {4, true}, {2, false}, {2, true}}) {
        auto rest = content;
        const char32_t first = takeUnit(rest, encoding);
        if (first == kByteOrderMark || (first > 0 && first < 0x80)) return encoding;
    }
    return {};
}

char32_t finishUtf8(char32_t lead, std::span<const std::byte>& rest) {
    if (lead < 0xC2 || lead > 0xF4) return kInvalid;
    const std::size_t following = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    char32_t point = lead & (0x3FU >> following);
    for (std::size_t i = 0; i < following; ++i) {
        const char32_t unit = takeUnit(rest, {});
        if (unit >> 6 != 2) return kInvalid;
        point = point << 6 | (unit & 0x3F);
    }
    constexpr std::array<char32_t, 4> kLeastOfLength{0, 0x80, 0x800, 0x10000};
    return point < kLeastOfLength[following] ? kInvalid : point;
}

char32_t takeCodePoint(std::span<const std::byte>& rest, Encoding encoding) {
    char32_t point = takeUnit(rest, encoding);
    if (encoding.unitBytes == 1 && point >= 0x80) point = finishUtf8(point, rest);
    if (encoding.unitBytes == 2 && point >> 10 == 0xD800 >> 10) {
        const char32_t low = takeUnit(rest, encoding);
        point = low >> 10 == 0xDC00 >> 10 ? 0x10000 + ((point & 0x3FF) << 10) + (low & 0x3FF) : kInvalid;
    }
    const bool surrogate = point >= 0xD800 && point <= 0xDFFF;
    return point == 0 || point > 0x10FFFF || surrogate ? kInvalid : point;
}

void appendUtf8(std::string& text, char32_t point) {
    const int following = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    const char32_t lead = following == 0 ? 0 : 0xFF80U >> following & 0xFF;
    text += char(lead | point >> 6 * following);
    for (int i = following - 1; i >= 0; --i) text += char(0x80 | (point >> 6 * i & 0x3F));
}

}  // namespace

std::string decodeText(std::span<const std::byte> content, std::string_view source) {
    const Encoding encoding = detectEncoding(content);
    std::string text;
    text.reserve(content.size() / encoding.unitBytes);
    while (!content.empty()) {
        const char32_t point = takeCodePoint(content, encoding);
        if (point == kInvalid) {
            throw InputError(fmt::format("{}:{}: this is not UTF-8 or UTF-16 text; save the file as UTF-8", source,
                                         std::ranges::count(text, '\n') + 1));
        }
        if (point != kByteOrderMark || !text.empty()) appendUtf8(text, point);
    }
    return text;
}

std::string printable(std::string_view text) {
    constexpr char32_t kReplacement = 0xFFFD;
    std::string result;
    for (auto rest = std::as_bytes(std::span(text)); !rest.empty();) {
        auto after = rest;
        const char32_t point = takeCodePoint(after, {});
        const bool control = (point < ' ' && point != '\t' && point != '\n') || (point >= 0x7F && point <= 0x9F) ||
                             point == 0xFFFE || point == 0xFFFF;
        appendUtf8(result, control || point == kInvalid ? kReplacement : point);
        rest = point == kInvalid ? rest.subspan(1) : after;
    }
    return result;
}

}  // namespace skyproof::formats
