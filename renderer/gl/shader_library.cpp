#include "gl/shader_library.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>

#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "assets/fingerprint.hpp"

namespace skyproof::gl {

ShaderLibrary::ShaderLibrary(std::filesystem::path folder) : folder_(std::move(folder)) {
    std::error_code error;
    if (!folder_.empty() && !std::filesystem::is_directory(folder_, error)) {
        throw InputError(fmt::format("{}: there is no such folder of shaders", folder_.string()));
    }
}

ShaderSource ShaderLibrary::assemble(const std::string& program, const std::string& name, const Defines& defines) {
    const std::string preamble = "common/preamble.glsl";
    ShaderSource source{name, read(preamble) + "\n", {preamble}};
    for (const Defines& list : {shared_, defines}) {
        for (const auto& [macro, value] : list) source.text += fmt::format("#define {} {}\n", macro, value);
    }
    append(name, source);
    for (const std::string& file : source.files) programsByFile_[file].insert(program);
    return source;
}

std::vector<ShaderFile> ShaderLibrary::filesUsed() const {
    std::vector<ShaderFile> files;
    for (const auto& [name, programs] : programsByFile_) {
        const Fingerprint code = hashOfCode(name);
        files.push_back({name, code, builtInShader(name) && code == ShaderLibrary().hashOfCode(name), programs});
    }
    return files;
}

Fingerprint ShaderLibrary::hashOfCode(const std::string& name) const {
    const std::string text = read(name);
    std::string code;
    for (std::string_view rest = text; !rest.empty();) {
        std::size_t gap = std::min(rest.find_first_not_of(" \t\r\n"), rest.size());
        if (rest.starts_with("//")) gap = std::min(rest.find('\n'), rest.size());
        if (rest.starts_with("/*")) gap = std::min(rest.find("*/", 2), rest.size() - 2) + 2;
        if (gap == 0) code += rest.front();
        if (gap > 0 && !code.empty() && code.back() != ' ') code += ' ';
        rest.remove_prefix(std::max<std::size_t>(gap, 1));
    }
    return assets::fingerprint(std::as_bytes(std::span(code).first(code.find_last_not_of(' ') + 1)));
}

std::string ShaderLibrary::read(const std::string& name) const {
    if (folder_.empty()) {
        if (const auto text = builtInShader(name)) return std::string(*text);
        throw InputError(fmt::format("{}: there is no such built-in shader", name));
    }
    std::ostringstream text;
    const std::ifstream file(folder_ / name);
    if (!file) {
        throw InputError(
            fmt::format("{}: cannot be read; the folder must be a whole copy of shaders/", (folder_ / name).string()));
    }
    text << file.rdbuf();
    return text.str();
}

void ShaderLibrary::append(const std::string& name, ShaderSource& source) const {
    if (std::ranges::find(source.files, name) != source.files.end()) return;
    const std::size_t fileNumber = source.files.size();
    source.files.push_back(name);
    source.text += fmt::format("#line 1 {}\n", fileNumber);

    constexpr std::string_view kInclude = "#include \"";
    std::istringstream lines(read(name));
    int nextLine = 2;
    for (std::string line; std::getline(lines, line); ++nextLine) {
        if (line.starts_with(kInclude)) {
            append(line.substr(kInclude.size(), line.find('"', kInclude.size()) - kInclude.size()), source);
            line = fmt::format("#line {} {}", nextLine, fileNumber);
        }
        source.text += line + "\n";
    }
}

}  // namespace skyproof::gl
