#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <skyproof/capture.hpp>

namespace skyproof::gl {

/// Macros that choose a shader's variant, such as {"LAYERS", 3}.
using Defines = std::vector<std::pair<std::string, int>>;

struct ShaderSource {
    std::string name;
    std::string text;
    std::vector<std::string> files;  ///< The source files, indexed by the numbers in the text's #line directives.
};

/// The contents of shaders/: the copy that is built in, or a folder.
class ShaderLibrary {
public:
    /// Throws InputError if a folder is named and is not there.
    explicit ShaderLibrary(std::filesystem::path folder = {});

    /// Sets macros that every shader gets from now on, before its own.
    void setSharedDefines(Defines defines) { shared_ = std::move(defines); }

    /// Joins common/preamble.glsl, the macros and the file, and notes that `program` uses them. The path of an
    /// `#include "name"` line is relative to the library's root, and each file is included once.
    ShaderSource assemble(const std::string& program, const std::string& name, const Defines& defines = {});

    /// Every file that has been assembled so far, sorted.
    std::vector<ShaderFile> filesUsed() const;

private:
    /// Hashes a file without its comments, and with each run of white space made one space.
    Fingerprint hashOfCode(const std::string& name) const;
    std::string read(const std::string& name) const;
    void append(const std::string& name, ShaderSource& source) const;

    std::filesystem::path folder_;
    Defines shared_;
    std::map<std::string, std::set<std::string>> programsByFile_;
};

std::optional<std::string_view> builtInShader(std::string_view name);

}  // namespace skyproof::gl
