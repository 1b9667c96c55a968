#include "frame/object_calls.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "objects/modes.h"

namespace skyproof::frame {

namespace {

/// Numbers things in the order in which they are first met, so that an address can group items without ordering them.
template <typename Key>
class FirstSeen {
public:
    std::size_t rank(const Key& key) { return ranks_.try_emplace(key, ranks_.size()).first->second; }

private:
    std::map<Key, std::size_t> ranks_;
};

void appendToCalls(const ObjectItem& item, std::vector<ObjectCall>& calls, ObjectDraws& draws) {
    const auto pageOf = [](const streaming::Location* texture) {
        return texture != nullptr ? texture->page : streaming::PageId::None;
    };
    const auto bindings = [](const ObjectCall& call) {
        return std::tie(call.pipeline, call.vertexPage, call.indexPage, call.texturePages);
    };
    ObjectCall call{
        item.pipeline, item.vertexPage, item.indexPage, {pageOf(item.textures[0]), pageOf(item.textures[1])}};
    if (calls.empty() || bindings(calls.back()) != bindings(call)) calls.push_back(std::move(call));

    const auto triangles = [](const DrawCommand& command) {
        return std::tie(command.firstIndex, command.indexCount, command.baseVertex);
    };
    std::vector<DrawCommand>& commands = calls.back().commands;
    if (!commands.empty() && triangles(commands.back()) == triangles(item.command)) {
        ++commands.back().instanceCount;
    } else {
        commands.push_back(item.command);
        commands.back().baseInstance = std::uint32_t(draws.instances.size());
    }
    draws.instances.push_back(item.instance);
    draws.boxes.push_back(item.instance.depth == DEPTH_TESTED ? item.box : EyeBox{});
}

/// Items with equal keys keep their order.
template <typename KeyOf>
std::vector<ObjectCall> callsInOrder(const std::vector<ObjectItem>& items, ObjectDraws& draws, const KeyOf& keyOf) {
    std::vector<std::pair<std::invoke_result_t<KeyOf, ObjectItem>, std::size_t>> keyed;
    keyed.reserve(items.size());
    for (const ObjectItem& item : items) keyed.emplace_back(keyOf(item), keyed.size());
    std::ranges::sort(keyed);
    std::vector<ObjectCall> calls;
    for (const auto& [key, index] : keyed) appendToCalls(items[index], calls, draws);
    return calls;
}

}  // namespace

std::vector<ObjectPipeline> objectPipelines() {
    using enum ObjectShader;
    std::vector<ObjectPipeline> pipelines{{Wall}, {WallKeyed}, {General}};
    for (const bool option : {false, true}) {
        for (const ObjectShader shader : {Rigid, Posed, RigidKeyed, PosedKeyed}) {
            pipelines.push_back({.shader = shader, .clamps = option});
        }
        pipelines.push_back({.shader = Clutter, .mix = ObjectMix::Premultiplied, .clamps = option});
        for (const ObjectMix mix : {ObjectMix::Premultiplied, ObjectMix::Multiply2x}) {
            pipelines.push_back({.shader = Blended, .mix = mix, .depthWrite = false, .clamps = option});
            pipelines.push_back({.mix = mix, .depthWrite = option});
        }
    }
    return pipelines;
}

std::vector<ObjectCall> solidCalls(const std::vector<ObjectItem>& items, ObjectDraws& draws) {
    FirstSeen<std::array<const streaming::Location*, 2>> textures;
    FirstSeen<const world::Material*> batches;
    return callsInOrder(items, draws, [&](const ObjectItem& item) {
        // Only textures of one size can share a page, and so a draw.
        return std::tuple(item.order.layer, item.pipeline, item.textureSizes, textures.rank(item.textures),
                          batches.rank(item.material));
    });
}

std::vector<ObjectCall> orderedCalls(const std::vector<ObjectItem>& items, ObjectDraws& draws) {
    return callsInOrder(items, draws, [](const ObjectItem& item) { return item.order; });
}

}  // namespace skyproof::frame
