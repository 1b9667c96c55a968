#include "run/sources/passes_file.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "files/files.hpp"
#include "formats/json_document.hpp"
#include "manifest/values.hpp"
#include "run/timing/figures.hpp"

namespace skyproof::run {
namespace {

using formats::assignIfRead;
using formats::JsonNode;

report::Frame foreignFrameFrom(const JsonNode& node) {
    report::Frame frame;
    const auto into = []<typename T>(T& field) {
        return
            [&field](const JsonNode& n) { assignIfRead(field, n.number<T>(0, std::is_same_v<T, int> ? 1e9 : 1e12)); };
    };
    node.require({"ms"});
    node.fields({{"ms", into(frame.ms)},
                 {"streamMs", into(frame.streamMs)},
                 {"waitMs", into(frame.waitMs)},
                 {"poolMs", into(frame.poolMs)},
                 {"gpuMs", [&](const JsonNode& n) { frame.gpuMs = n.number(0, 1e12); }},
                 {"uploadBytes", into(frame.uploadBytes)},
                 {"attaches", into(frame.attaches)},
                 {"draws", into(frame.draws)},
                 {"triangles", into(frame.triangles)},
                 {"residentTiles", into(frame.residentTiles)},
                 {"missingTiles", into(frame.missingTiles)}});
    return frame;
}

ForeignPass foreignPassFrom(const JsonNode& node, const std::filesystem::path& folder) {
    ForeignPass read;
    report::LoadPass& pass = read.pass;
    pass.unmeasured = {"framesToSettle", "uploadBytes", "draws", "triangles", "missingTiles"};
    const auto noteFieldsOf = [&](const JsonNode& object) {
        std::erase_if(pass.unmeasured, [&](const std::string& field) { return object.json().contains(field); });
    };
    const auto readFrames = [&](const JsonNode& n) {
        for (const JsonNode& item : manifest::itemsOf(n, "a list of frames", std::size_t{2} * manifest::kMaxFrames)) {
            pass.frames.push_back(foreignFrameFrom(item));
            noteFieldsOf(item);
        }
        if (n.json() == nlohmann::json::array()) n.reject("needs at least one frame");
    };
    node.require({"budget", "cache", "frames"});
    node.fields(
        {{"budget", [&](const JsonNode& n) { assignIfRead(pass.budget, manifest::nameFrom(n)); }},
         {"cache",
          [&](const JsonNode& n) { assignIfRead(pass.cache, n.choice<manifest::Cache>(manifest::kCacheNames)); }},
         {"image", [&](const JsonNode& n) { assignIfRead(read.image, manifest::pathFrom(n, folder)); }},
         {"frames", readFrames},
         {"framesToSettle", [&](const JsonNode& n) {
              assignIfRead(pass.framesToSettle, n.number<int>(0, double(pass.frames.size())));
          }}});
    noteFieldsOf(node);

    summarise(pass);
    for (const report::Frame& frame : std::span(pass.frames).first(std::size_t(pass.framesToSettle)))
        pass.settleMs += frame.ms + frame.waitMs;
    pass.worstFrame.index = int(std::ranges::max_element(pass.frames, {}, &report::Frame::ms) - pass.frames.begin());
    return read;
}

}  // namespace

std::vector<ForeignPass> readPasses(const std::filesystem::path& file) {
    formats::JsonDocument document(files::readText(file, 256 * files::kMebibyte), file.string());
    std::vector<ForeignPass> passes;
    std::set<std::string> labels;
    for (const JsonNode& item : manifest::oneOrMore(document.root(), 1000)) {
        const std::string label = labelOf(passes.emplace_back(foreignPassFrom(item, file.parent_path())).pass);
        if (!labels.insert(label).second) item.reject(fmt::format("the pass {} is given twice", label));
    }
    document.throwProblems();
    return passes;
}

}  // namespace skyproof::run
