#include "frame/occlusion.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include <glm/common.hpp>

namespace skyproof::frame {

namespace {

constexpr int kBlockPixels = 4;

/// Cuts commands down to the runs of their instances that `keeps` accepts.
template <typename Keeps>
std::vector<DrawCommand> runsOf(std::span<const DrawCommand> commands, const Keeps& keeps) {
    std::vector<DrawCommand> runs;
    for (const DrawCommand& command : commands) {
        bool isOpen = false;
        for (std::uint32_t instance = command.baseInstance; instance < command.baseInstance + command.instanceCount;
             ++instance) {
            const bool wasOpen = std::exchange(isOpen, keeps(instance));
            if (isOpen && wasOpen) ++runs.back().instanceCount;
            if (isOpen && !wasOpen)
                runs.push_back({command.indexCount, 1, command.firstIndex, command.baseVertex, instance});
        }
    }
    return runs;
}

template <typename Call>
std::vector<Call> callsWithin(std::span<const Call> calls, std::span<const EyeBox> boxes, const Unhidden& part) {
    std::vector<Call> kept;
    for (const Call& call : calls) {
        std::vector runs = runsOf(call.commands, [&](std::uint32_t instance) { return part.holds(boxes[instance]); });
        if (!runs.empty()) kept.emplace_back(call).commands = std::move(runs);
    }
    return kept;
}

}  // namespace

OcclusionMap::OcclusionMap(const View& view, std::span<const float> depths)
    : clipFromRelative_(view.clipFromRelative),
      size_(view.size),
      farthest_({(size_.width + kBlockPixels - 1) / kBlockPixels, (size_.height + kBlockPixels - 1) / kBlockPixels}) {
    const auto width = std::size_t(size_.width);
    std::vector<float> columns(std::size_t(farthest_.size.width) * kBlockPixels, 1);
    for (int y = 0; y < farthest_.size.height; ++y) {
        const auto rowAt = [&](int row) {
            return &depths[std::size_t(std::min(kBlockPixels * y + row, size_.height - 1)) * width];
        };
        const float *a = rowAt(0), *b = rowAt(1), *c = rowAt(2), *d = rowAt(3);
        for (std::size_t x = 0; x < width; ++x) columns[x] = std::min(std::min(a[x], b[x]), std::min(c[x], d[x]));
        for (int x = 0; x < farthest_.size.width; ++x) {
            const float* block = &columns[std::size_t(x) * kBlockPixels];
            farthest_.at(x, y) = std::min(std::min(block[0], block[1]), std::min(block[2], block[3]));
        }
    }
}

bool OcclusionMap::hides(const EyeBox& box) const {
    constexpr float kDepthSlack = 1.001F, kSlackPixels = 1;  // For the rounding of vertices and depths.

    if (farthest_.pixels.empty()) return false;
    glm::vec3 low(std::numeric_limits<float>::max()), high(-low);
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec3 point = glm::mix(box.min, box.max, glm::bvec3(corner & 1, corner & 2, corner & 4));
        const glm::vec4 clip = clipFromRelative_ * glm::vec4(point, 1);
        if (!(clip.w > clip.z)) return false;  // It is nearer than the near plane.
        low = glm::min(low, glm::vec3(clip) / clip.w);
        high = glm::max(high, glm::vec3(clip) / clip.w);
    }
    const glm::vec2 size(size_.width, size_.height);
    const auto blockAt = [&](glm::vec2 clip, float slack) {
        return glm::ivec2(glm::clamp((clip + 1.F) / 2.F * size + slack, glm::vec2(0), size - 1.F)) / kBlockPixels;
    };
    const glm::ivec2 first = blockAt(low, -kSlackPixels), last = blockAt(high, kSlackPixels);
    for (int y = last.y; y >= first.y; --y) {
        for (int x = first.x; x <= last.x; ++x) {
            if (farthest_.at(x, y) <= high.z * kDepthSlack) return false;
        }
    }
    return true;
}

bool Unhidden::holds(const EyeBox& box) const {
    const float yards = box.distance();
    return yards >= fromYards && yards < toYards && !drawn.hides(box);
}

std::vector<ObjectCall> Unhidden::objects(std::span<const ObjectCall> calls) const {
    return callsWithin(calls, list.objects.boxes, *this);
}

TerrainDraws Unhidden::terrain() const {
    return {list.terrain.instances, callsWithin<TerrainBatch>(list.terrain.batches, list.terrain.boxes, *this)};
}

HorizonDraw Unhidden::horizon() const {
    HorizonDraw draw{list.horizon.vertexPage, list.horizon.indexPage, list.horizon.id};
    for (std::size_t i = 0; i < list.horizon.commands.size(); ++i) {
        if (holds(list.horizon.boxes[i])) draw.commands.push_back(list.horizon.commands[i]);
    }
    return draw;
}

std::vector<LiquidDraw> Unhidden::liquids() const {
    std::vector<LiquidDraw> draws;
    std::ranges::copy_if(list.liquids, std::back_inserter(draws), [&](const LiquidDraw& draw) {
        return std::ranges::any_of(draw.patches, std::bind_front(&Unhidden::holds, *this));
    });
    return draws;
}

}  // namespace skyproof::frame
