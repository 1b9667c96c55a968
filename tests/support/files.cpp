#include "support/files.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

namespace skyproof::test {

namespace fs = std::filesystem;

ScratchFolder::ScratchFolder() {
    std::string pattern = fs::temp_directory_path() / "skyproof-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
    path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path ScratchFolder::put(std::string_view name, std::span<const std::byte> content) const {
    std::string relative(name);
    std::ranges::replace(relative, '\\', '/');
    fs::path file = path_ / relative;
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary)
        .write(reinterpret_cast<const char*>(content.data()), std::streamsize(content.size()));
    return file;
}

fs::path ScratchFolder::put(std::string_view name, std::string_view text) const {
    return put(name, std::as_bytes(std::span(text)));
}

formats::Bytes bytesOf(const fs::path& file) {
    formats::Bytes bytes(fs::file_size(file));
    std::ifstream(file, std::ios::binary).read(reinterpret_cast<char*>(bytes.data()), std::streamsize(bytes.size()));
    return bytes;
}

std::string textOf(const fs::path& file) {
    const formats::Bytes bytes = bytesOf(file);
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

fs::path sourceFolder() {
    return SKYPROOF_SOURCE_DIR;
}

fs::path samplesFolder() {
    const char* folder = std::getenv("SKYPROOF_SAMPLES");
    return folder != nullptr ? folder : "";
}

}  // namespace skyproof::test
