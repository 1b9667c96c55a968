#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "demo/write/blp.hpp"

namespace skyproof::demo {

/// The files of a world, each with the recipe that makes it. Recipes run later, on any thread and in any order.
class Catalogue {
public:
    /// Adds a file, and returns its name, which is in the game's form: relative, with backslashes.
    std::string add(const std::string& name, std::function<Bytes()> recipe);
    std::string add(const std::string& name, Bytes content);
    /// Adds `Textures\NAME.blp`.
    std::string addTexture(const std::string& name, std::function<Canvas()> painter, Encoding encoding = Encoding::Dxt1,
                           Mips mips = Mips::Averaged);

    void writeTo(const std::filesystem::path& folder) const;

private:
    std::vector<std::pair<std::string, std::function<Bytes()>>> files_;
};

}  // namespace skyproof::demo
