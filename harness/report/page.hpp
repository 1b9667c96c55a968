// Joins the sources under harness/web into single HTML files.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "serial/write.hpp"

namespace skyproof::report {

/// A file of harness/web, built into the program.
std::optional<std::string_view> webSource(std::string_view name);

/// A page that runs the first of `modules`, which may import the others as "skyproof/NAME". The data reaches it as
/// JSON that the HTML parser cannot mistake for markup.
std::string assemblePage(std::initializer_list<std::string_view> modules, const serial::Json& data);

}  // namespace skyproof::report
