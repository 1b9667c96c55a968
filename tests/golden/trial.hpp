// One checkpoint of a shipped manifest, and the ways to break it: its shaders, its data and its settings.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <skyproof/capture.hpp>

#include "support/files.hpp"

namespace skyproof::test {

class Trial {
public:
    /// The values of an MDDF or MODF record that place its object.
    struct ModelInstance {
        glm::vec3 position, rotationDegrees;
    };

    Trial(const std::string& suite, const std::string& checkpoint);

    /// Merges fields into the checkpoint.
    void set(std::string_view json);
    /// Adds to the number at a JSON pointer into the checkpoint.
    void add(const std::string& pointer, double amount);

    /// Runs GLSL statements after a shader's own `main`.
    void afterMain(const std::string& shader, std::string_view statements);
    void replaceInShader(const std::string& shader, std::string_view from, std::string_view to);

    void swapFile(const std::string& name, const std::string& other);
    /// Changes the object of a file that shows most in the golden, in every tile that lists it.
    void changeObject(const std::string& file, const std::function<void(ModelInstance&)>& change);
    /// Sinks that object out of all sight.
    void removeObject(const std::string& file);
    void scaleObject(const std::string& file, double factor);
    void unlistTile(TileKey tile);
    void raiseGround(TileKey tile, float yards);
    void raiseLiquids(float yards);
    void scaleHorizon(double factor);
    /// Of every light.
    void scaleFogEnd(float factor);
    /// Adds to the blue of one of the colours of every light.
    void tintLight(int band, int levels);

    /// Runs the checkpoint, and gives its entry in the report.
    nlohmann::json run(const std::filesystem::path& goldens) const;

private:
    using Edit = std::function<void(formats::Bytes&)>;

    void editFile(const std::string& name, const Edit& edit);
    void editTiles(const Edit& edit);
    /// `edit` is given each tile that lists the object, and the offset of its record there.
    void editObject(const std::string& file, const std::function<void(formats::Bytes&, std::size_t)>& edit);
    std::string mapFile(std::string_view ending) const;
    std::string shaderText(const std::string& shader);

    ScratchFolder folder_;
    std::filesystem::path golden_;
    nlohmann::json checkpoint_;
};

struct Fault {
    std::function<void(Trial&)> apply;
    std::string words;  ///< What the sentence of its cause must hold.
};

/// One or two faults that a checkpoint of the shipped manifests must catch.
struct Plant {
    std::string name;
    std::string suite, checkpoint;
    std::optional<Layer> layer;  ///< Where they lie, if that is in one layer.
    std::vector<Fault> faults;
};

std::vector<Plant> plants();

}  // namespace skyproof::test
