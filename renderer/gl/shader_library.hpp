#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace skyproof::gl {

/// Macros that choose a shader's variant, such as {"LAYERS", 3}.
using Defines = std::vector<std::pair<std::string, int>>;

struct ShaderSource {
    std::string text;
    std::vector<std::string> files;  ///< By the numbers that the text's #line directives give them.
};

/// The contents of shaders/: the copy that is built in, or a folder.
class ShaderLibrary {
public:
    /// Throws InputError if a folder is named and is not there.
    explicit ShaderLibrary(std::filesystem::path folder = {});

    /// common/preamble.glsl, the macros, and then the file. Each `#include "name"` line counts from the top of the
    /// library, and takes effect once.
    ShaderSource assemble(const std::string& name, const Defines& defines = {}) const;
    /// One file's words, without its comments, and with one space between each two.
    std::string codeOf(const std::string& name) const;

private:
    std::string read(const std::string& name) const;
    void append(const std::string& name, ShaderSource& source) const;

    std::filesystem::path folder_;
};

std::optional<std::string_view> builtInShader(std::string_view name);

}  // namespace skyproof::gl
