#include "report/page.hpp"

#include <fmt/core.h>

namespace skyproof::report {
namespace {

/// Only "<" can end a script element or open a comment in one, and in JSON it can only stand within a string.
std::string scriptText(const serial::Json& value) {
    std::string text;
    for (const char c : serial::oneLine(value)) {
        c == '<' ? text += "\\u003c" : text += c;
    }
    return text;
}

/// A page opened from a file may not import files, but it may import addresses that hold the module itself.
std::string moduleAddress(std::string_view source) {
    std::string address = "data:text/javascript;charset=utf-8,";
    for (const char c : source) {
        const auto byte = static_cast<unsigned char>(c);
        const bool plain = byte >= ' ' && byte < 0x7F && c != '%' && c != '#' && c != '?';
        plain ? address += c : address += fmt::format("%{:02X}", byte);
    }
    return address;
}

}  // namespace

std::string assemblePage(std::initializer_list<std::string_view> modules, const serial::Json& data) {
    serial::Json imports;
    for (const std::string_view name : modules) {
        imports[fmt::format("skyproof/{}", name)] = moduleAddress(webSource(name).value());
    }
    return fmt::format(fmt::runtime(webSource("page.html").value()), fmt::arg("style", webSource("style.css").value()),
                       fmt::arg("data", scriptText(data)), fmt::arg("imports", scriptText({{"imports", imports}})),
                       fmt::arg("main", *modules.begin()));
}

}  // namespace skyproof::report
