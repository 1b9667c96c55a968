#include "run/causes/outline.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

namespace skyproof::run {
namespace {

constexpr int kCellsAcross = 80;
constexpr std::size_t kMostPolygons = 12;
/// A cell with less than this share of the heaviest cell's weight is left outside the outline.
constexpr float kLeastCellWeight = 0.03F;

using Corner = std::pair<int, int>;
using Edges = std::multimap<Corner, Corner>;

/// The sides of filled cells that face empty ones, each directed clockwise round its cell.
Edges borderOf(const Raster<float>& cells) {
    const float least = kLeastCellWeight * std::ranges::max(cells.pixels);
    const auto filled = [&](int x, int y) {
        return x >= 0 && y >= 0 && x < cells.size.width && y < cells.size.height && cells.at(x, y) > least;
    };
    Edges edges;
    for (int y = 0; y < cells.size.height; ++y) {
        for (int x = 0; x < cells.size.width; ++x) {
            if (!filled(x, y)) continue;
            if (!filled(x, y - 1)) edges.insert({{x, y}, {x + 1, y}});
            if (!filled(x + 1, y)) edges.insert({{x + 1, y}, {x + 1, y + 1}});
            if (!filled(x, y + 1)) edges.insert({{x + 1, y + 1}, {x, y + 1}});
            if (!filled(x - 1, y)) edges.insert({{x, y + 1}, {x, y}});
        }
    }
    return edges;
}

/// Removes one closed line from the edges, and gives every corner on it.
std::vector<Corner> takeLoop(Edges& edges) {
    std::vector<Corner> loop;
    for (auto edge = edges.begin(); edge != edges.end();) {
        const auto [from, to] = *edge;
        loop.push_back(from);
        edges.erase(edge);
        edge = to == loop.front() ? edges.end() : edges.lower_bound(to);
    }
    return loop;
}

}  // namespace

Outliner::Outliner(Size picture)
    : picture_(picture),
      cellSide_(std::max(std::max(picture.width, picture.height) / kCellsAcross, 2)),
      cells_({(picture.width + cellSide_ - 1) / cellSide_, (picture.height + cellSide_ - 1) / cellSide_}) {}

std::vector<report::Polygon> Outliner::polygons() const {
    std::vector<std::vector<Corner>> loops;
    for (Edges edges = borderOf(cells_); !edges.empty();) loops.push_back(takeLoop(edges));
    std::ranges::stable_sort(loops, std::greater{}, [](const auto& loop) { return loop.size(); });
    loops.resize(std::min(loops.size(), kMostPolygons));

    std::vector<report::Polygon> polygons;
    for (const auto& loop : loops) {
        report::Polygon& polygon = polygons.emplace_back();
        for (std::size_t i = 0; i < loop.size(); ++i) {
            const Corner &previous = loop[(i + loop.size() - 1) % loop.size()], &next = loop[(i + 1) % loop.size()];
            if (previous.first == next.first || previous.second == next.second) continue;  // Not a corner.
            polygon.push_back(std::min(loop[i].first * cellSide_, picture_.width));
            polygon.push_back(std::min(loop[i].second * cellSide_, picture_.height));
        }
    }
    return polygons;
}

}  // namespace skyproof::run
