#include "report/page.hpp"

#include <fmt/core.h>

namespace skyproof::report {
namespace {

/// JSON that is safe inside a script element. Only "<" needs escaping, and JSON has it only within strings.
std::string scriptText(const serial::Json& value) {
    std::string text;
    for (const char c : serial::oneLine(value)) {
        c == '<' ? text += "\\u003c" : text += c;
    }
    return text;
}

/// A module's source as a data: URL. A page opened from disk may import those, but may not import files.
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
