#include "trial.hpp"

#include <fmt/core.h>

#include <skyproof/world.hpp>

#include "assets/name.hpp"
#include "demo/demo.hpp"
#include "formats/grid.hpp"
#include "report/record.hpp"
#include "support/process.hpp"

namespace skyproof::test {

namespace fs = std::filesystem;
using nlohmann::json;

namespace {

template <typename T>
T valueAt(const formats::Bytes& bytes, std::size_t offset) {
    return formats::Reader("", bytes).at<T>(offset);
}

template <typename T, typename Change>
void changeAt(formats::Bytes& bytes, std::size_t offset, const Change& change) {
    T value = valueAt<T>(bytes, offset);
    change(value);
    std::memcpy(&bytes[offset], &value, sizeof(T));
}

/// Calls `visit(offset, size)` with the payload of each chunk that has the tag.
template <typename Visit>
void forEachChunk(const formats::Bytes& bytes, std::string_view tag, const Visit& visit) {
    for (formats::Reader reader("", bytes); reader.remaining() > 0;) {
        const formats::Chunk chunk = formats::readChunk(reader);
        if (chunk.tag == tag) visit(reader.position() - chunk.payload.size(), chunk.payload.size());
    }
}

void raiseInstance(formats::Bytes& tile, std::size_t mh2o, std::size_t instance, float yards) {
    const auto raise = [&](float& height) { height += yards; };
    changeAt<float>(tile, instance + 4, raise);
    changeAt<float>(tile, instance + 8, raise);
    const auto vertices = valueAt<std::uint32_t>(tile, instance + 20);
    const bool hasHeights = vertices != 0 && valueAt<std::uint16_t>(tile, instance + 2) != 2;
    const int count =
        (valueAt<std::uint8_t>(tile, instance + 14) + 1) * (valueAt<std::uint8_t>(tile, instance + 15) + 1);
    for (int i = 0; hasHeights && i < count; ++i) changeAt<float>(tile, mh2o + vertices + 4 * i, raise);
}

UniqueId mostVisibleObject(const report::Record& record, const std::string& file) {
    for (const report::RecordedAsset& asset : record.assets) {
        if (assets::AssetName(asset.name) != assets::AssetName(file) || asset.objects.empty()) continue;
        const auto area = [](const report::RecordedObject& object) { return object.box.width * object.box.height; };
        return std::ranges::max(asset.objects, {}, area).id.value();
    }
    throw std::runtime_error("the golden shows no " + file);
}

}  // namespace

Trial::Trial(const std::string& suite, const std::string& checkpoint) : golden_(sourceFolder() / "golden" / suite) {
    const json manifest = json::parse(textOf(sourceFolder() / "manifests" / (suite + ".json")));
    checkpoint_ = manifest.at("defaults");
    for (const json& each : manifest.at("checkpoints")) {
        if (each.at("name") == checkpoint) checkpoint_.merge_patch(each);
    }
    if (!checkpoint_.contains("name")) throw std::runtime_error(suite + " has no checkpoint " + checkpoint);
    fs::create_directory(folder_.path() / "overlay");
    fs::copy(sourceFolder() / "shaders", folder_.path() / "shaders", fs::copy_options::recursive);
}

void Trial::set(std::string_view text) {
    checkpoint_.merge_patch(json::parse(text));
}

void Trial::add(const std::string& pointer, double amount) {
    json& value = checkpoint_.at(json::json_pointer(pointer));
    value = value.get<double>() + amount;
}

std::string Trial::shaderText(const std::string& shader) {
    return textOf(folder_.path() / "shaders" / shader);
}

void Trial::afterMain(const std::string& shader, std::string_view statements) {
    folder_.put("shaders/" + shader,
                fmt::format("#define main ownMain\n{}\n#undef main\nvoid main() {{ ownMain(); {} }}\n",
                            shaderText(shader), statements));
}

void Trial::replaceInShader(const std::string& shader, std::string_view from, std::string_view to) {
    std::string text = shaderText(shader);
    const std::size_t at = text.find(from);
    if (at == std::string::npos) throw std::runtime_error(fmt::format("{} no longer has {}", shader, from));
    folder_.put("shaders/" + shader, text.replace(at, from.size(), to));
}

void Trial::swapFile(const std::string& name, const std::string& other) {
    folder_.put("overlay/" + name, bytesOf(demo::cachedWorld() / other));
}

std::string Trial::mapFile(std::string_view ending) const {
    const std::string name = World({demo::cachedWorld()}).findMap(checkpoint_.at("map").dump()).folder;
    return fmt::format("World/Maps/{0}/{0}{1}", name, ending);
}

void Trial::editFile(const std::string& name, const Edit& edit) {
    const fs::path earlier = folder_.path() / "overlay" / name;
    const formats::Bytes original = bytesOf(fs::exists(earlier) ? earlier : demo::cachedWorld() / name);
    formats::Bytes edited = original;
    edit(edited);
    if (edited != original) folder_.put("overlay/" + name, edited);
}

void Trial::editTiles(const Edit& edit) {
    for (const fs::path& file : fs::directory_iterator((demo::cachedWorld() / mapFile("")).parent_path())) {
        if (file.extension() == ".adt") editFile(file.lexically_relative(demo::cachedWorld()), edit);
    }
}

void Trial::editObject(const std::string& file, const std::function<void(formats::Bytes&, std::size_t)>& edit) {
    const UniqueId id =
        mostVisibleObject(report::readRecord(golden_ / (checkpoint_.at("name").get<std::string>() + ".json")), file);
    const bool isBuilding = file.ends_with(".wmo");
    editTiles([&](formats::Bytes& tile) {
        forEachChunk(tile, isBuilding ? "MODF" : "MDDF", [&](std::size_t start, std::size_t size) {
            for (std::size_t at = start; at < start + size; at += isBuilding ? 64 : 36) {
                if (valueAt<UniqueId>(tile, at + 4) == id) edit(tile, at);
            }
        });
    });
}

void Trial::changeObject(const std::string& file, const std::function<void(ModelInstance&)>& change) {
    editObject(file,
               [&](formats::Bytes& tile, std::size_t record) { changeAt<ModelInstance>(tile, record + 8, change); });
}

void Trial::removeObject(const std::string& file) {
    changeObject(file, [](ModelInstance& stance) { stance.position.y -= 5000; });
}

void Trial::scaleObject(const std::string& file, double factor) {
    editObject(file, [&](formats::Bytes& tile, std::size_t record) {
        changeAt<std::uint16_t>(tile, record + 32,
                                [&](std::uint16_t& scale) { scale = std::uint16_t(scale * factor); });
    });
}

void Trial::unlistTile(TileKey tile) {
    editFile(mapFile(".wdt"), [&](formats::Bytes& bytes) {
        forEachChunk(bytes, "MAIN", [&](std::size_t start, std::size_t) {
            bytes[start + std::size_t(8) * (64 * tile.y + tile.x)] = {};
        });
    });
}

void Trial::raiseGround(TileKey tile, float yards) {
    editFile(mapFile(fmt::format("_{}_{}.adt", tile.x, tile.y)), [&](formats::Bytes& bytes) {
        forEachChunk(bytes, "MCNK", [&](std::size_t start, std::size_t) {
            changeAt<float>(bytes, start + 0x70, [&](float& base) { base += yards; });
        });
    });
}

void Trial::raiseLiquids(float yards) {
    editTiles([&](formats::Bytes& tile) {
        forEachChunk(tile, "MH2O", [&](std::size_t start, std::size_t) {
            for (std::size_t chunk = 0; chunk < formats::kChunksPerTile; ++chunk) {
                const auto [first, count] = valueAt<std::array<std::uint32_t, 2>>(tile, start + 12 * chunk);
                for (std::size_t i = 0; i < count; ++i) raiseInstance(tile, start, start + first + 24 * i, yards);
            }
        });
    });
}

void Trial::scaleHorizon(double factor) {
    editFile(mapFile(".wdl"), [&](formats::Bytes& bytes) {
        forEachChunk(bytes, "MARE", [&](std::size_t start, std::size_t size) {
            for (std::size_t at = start; at < start + size; at += 2) {
                changeAt<std::int16_t>(bytes, at,
                                       [&](std::int16_t& height) { height = std::int16_t(height * factor); });
            }
        });
    });
}

void Trial::scaleFogEnd(float factor) {
    constexpr std::size_t kHeaderBytes = 20, kRowBytes = std::size_t{34} * 4, kBandsPerLight = 6;
    editFile("DBFilesClient/LightFloatBand.dbc", [&](formats::Bytes& table) {
        for (std::size_t row = 0; row < valueAt<std::uint32_t>(table, 4); ++row) {
            const std::size_t start = kHeaderBytes + row * kRowBytes;
            if ((valueAt<std::uint32_t>(table, start) - 1) % kBandsPerLight != 0) continue;
            changeAt<std::array<float, 16>>(table, start + kRowBytes - 16 * sizeof(float),
                                            [&](std::array<float, 16>& keys) {
                                                for (float& inches : keys) inches *= factor;
                                            });
        }
    });
}

void Trial::tintLight(int band, int levels) {
    constexpr std::size_t kHeaderBytes = 20, kRowBytes = std::size_t{34} * 4, kBandsPerLight = 18;
    editFile("DBFilesClient/LightIntBand.dbc", [&](formats::Bytes& table) {
        for (std::size_t row = 0; row < valueAt<std::uint32_t>(table, 4); ++row) {
            const std::size_t start = kHeaderBytes + row * kRowBytes;
            if (int((valueAt<std::uint32_t>(table, start) - 1) % kBandsPerLight) != band) continue;
            for (std::size_t key = start + kRowBytes - 64; key < start + kRowBytes; key += 4) {
                changeAt<std::uint8_t>(table, key,
                                       [&](std::uint8_t& blue) { blue = std::uint8_t(std::min(blue + levels, 255)); });
            }
        }
    });
}

json Trial::run(const fs::path& goldens) const {
    const fs::path& here = folder_.path();
    const fs::path manifest = folder_.put("suite.json", json{{"checkpoints", json::array({checkpoint_})}}.dump());
    const Finished finished =
        runProgram({SKYPROOF_PROGRAM, "run", manifest, "--images-only", "--golden", goldens, "--overlay",
                    here / "overlay", "--shaders", here / "shaders", "--out", here / "out"});
    if (finished.exitCode > 1) throw std::runtime_error(finished.err);
    return json::parse(textOf(here / "out/report.json")).at("checkpoints").at(0);
}

}  // namespace skyproof::test
