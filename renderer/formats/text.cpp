#include "formats/text.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <iconv.h>
#include <utf8cpp/utf8.h>

#include <skyproof/error.hpp>

namespace skyproof::formats {
namespace {

/// Version 1 manifests may be in any of these. Each starts with a byte-order mark or an ASCII character (RFC 4627).
const char* encodingOf(std::string_view bytes) {
    const auto isZero = [&](std::size_t at) { return at < bytes.size() && bytes[at] == 0; };
    if (isZero(0) && isZero(1)) return "UTF-32BE";
    if (isZero(2) && isZero(3)) return "UTF-32LE";
    if (isZero(0) || bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
    if (isZero(1) || bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
    return "UTF-8";
}

bool isControl(char32_t point) {
    return (point < ' ' && point != '\t' && point != '\n') || (point >= 0x7F && point <= 0x9F) || point == 0xFFFE ||
           point == 0xFFFF;
}

}  // namespace

std::string decodeText(std::span<const std::byte> content, std::string_view source) {
    std::string bytes(reinterpret_cast<const char*>(content.data()), content.size()), text(bytes.size() * 3 / 2, 0);
    char *from = bytes.data(), *to = text.data();
    std::size_t unread = bytes.size(), room = text.size();
    iconv_t converter = iconv_open("UTF-8", encodingOf(bytes));
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);

    const std::size_t written = text.size() - room;
    text.resize(std::min(written, text.find('\0')));
    if (unread > 0 || text.size() < written) {
        throw InputError(fmt::format("{}:{}: this is not UTF-8 or UTF-16 text; save the file as UTF-8", source,
                                     std::ranges::count(text, '\n') + 1));
    }
    return utf8::starts_with_bom(text) ? text.substr(sizeof(utf8::bom)) : text;
}

std::string printable(std::string_view text) {
    std::u32string points = utf8::utf8to32(utf8::replace_invalid(text));
    std::ranges::replace_if(points, isControl, U'\uFFFD');
    return utf8::utf32to8(points);
}

}  // namespace skyproof::formats
