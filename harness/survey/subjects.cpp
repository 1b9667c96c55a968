#include "survey/subjects.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include <glm/geometric.hpp>

#include "world/ground.hpp"

namespace skyproof::survey {
namespace {

constexpr int kPlotChunks = 4;
constexpr int kTilePlots = formats::kTileChunks / kPlotChunks;

/// What is seen from above at one place.
struct TopSurface {
    double height = 0;
    bool isLiquid = false;
};

TopSurface topSurfaceAt(const formats::Adt& tile, const world::CellPoint& cell) {
    const formats::TerrainChunk& chunk = tile.chunk(cell.chunk.row, cell.chunk.column);
    TopSurface top{chunk.heights[formats::cornerVertex(cell.row, cell.column)]};
    for (const formats::LiquidPatch& patch : chunk.liquids) {
        const std::optional height = world::liquidHeight(patch, cell);
        if (height && height->value > top.height) top = {height->value, true};
    }
    return top;
}

/// A square of 4 x 4 chunks, sampled at the middle of each chunk.
struct Plot {
    double lowest = std::numeric_limits<double>::infinity(), highest = -lowest;
    int wetChunks = 0, doodads = 0;

    std::map<SubjectKind, double> appeal() const {
        constexpr double kHillYards = 80, kThickDoodads = 60;
        const int dryChunks = kPlotChunks * kPlotChunks - wetChunks;
        return {{SubjectKind::Ground, dryChunks > 0 ? 0.1 : 0},
                {SubjectKind::Water, dryChunks > 0 ? 0 : 0.02},
                {SubjectKind::Hills, 0.5 * std::min(1.0, (highest - lowest) / kHillYards)},
                {SubjectKind::Shore, 0.6 * std::min(1.0, std::min(wetChunks, dryChunks) / 4.0)},
                {SubjectKind::Scenery, 0.7 * std::min(1.0, doodads / kThickDoodads)}};
    }
};

using Plots = std::array<std::array<Plot, kTilePlots>, kTilePlots>;

Plots plotsOf(const formats::Adt& tile, TileKey key, const IsPresent& isPresent) {
    Plots plots;
    const auto plotOf = [&](world::ChunkKey chunk) -> Plot& {
        return plots[std::size_t(chunk.row / kPlotChunks)][std::size_t(chunk.column / kPlotChunks)];
    };
    for (int row = 0; row < formats::kTileChunks; ++row) {
        for (int column = 0; column < formats::kTileChunks; ++column) {
            const TopSurface top = topSurfaceAt(tile, {.chunk = {column, row}, .row = 4, .column = 4});
            Plot& plot = plotOf({column, row});
            plot.lowest = std::min(plot.lowest, top.height);
            plot.highest = std::max(plot.highest, top.height);
            plot.wetChunks += int(top.isLiquid);
        }
    }
    for (const formats::DoodadRecord& doodad : tile.doodads) {
        const WorldPoint position = world::worldFromPlacement(doodad.position);
        const std::vector cells = world::cellsTouching(position);
        if (cells.empty() || cells.front().tile != key || !isPresent(doodad.file)) continue;
        const TopSurface top = topSurfaceAt(tile, cells.front());
        if (!top.isLiquid || position.z >= top.height) ++plotOf(cells.front().chunk).doodads;
    }
    return plots;
}

Subject plotSubject(const formats::Adt& tile, TileKey key, const Plot& plot, world::ChunkKey middle) {
    const std::map appeal = plot.appeal();
    const auto [kind, most] = *std::ranges::max_element(appeal, {}, [](const auto& entry) { return entry.second; });
    double interest = 0.7 * most;
    for (const auto& entry : appeal) interest += 0.3 * entry.second;
    const glm::dvec3 offset =
        world::cellPosition(middle.row * formats::kChunkCells, middle.column * formats::kChunkCells,
                            topSurfaceAt(tile, {.chunk = middle}).height);
    return {kind, world::tileCorner(key) + offset, Yards{world::kChunkYards * kPlotChunks / 2}, interest};
}

std::optional<Subject> buildingSubject(const formats::Adt& tile, TileKey key, const formats::BuildingRecord& record) {
    constexpr double kLeastHeightYards = 2, kLargeYards = 30, kMostRadiusYards = 100;
    world::Box box = world::boundsOf(record);
    const std::vector cells = world::cellsTouching(world::pointAt(box.centre()));
    if (cells.empty() || cells.front().tile != key) return std::nullopt;
    box.min.z = std::max(box.min.z, topSurfaceAt(tile, cells.front()).height);
    if (box.size().z < kLeastHeightYards) return std::nullopt;
    const double radius = std::min(glm::length(box.size()) / 2, kMostRadiusYards);
    return Subject{SubjectKind::Building, world::pointAt(box.centre()), Yards{radius},
                   0.8 + 0.3 * std::min(1.0, radius / kLargeYards)};
}

}  // namespace

std::vector<Subject> subjectsOf(const formats::Adt& tile, TileKey key, const IsPresent& isPresent) {
    std::vector<Subject> subjects;
    for (const formats::BuildingRecord& record : tile.buildings) {
        const std::optional subject = buildingSubject(tile, key, record);
        if (subject && isPresent(record.file)) subjects.push_back(*subject);
    }
    const Plots plots = plotsOf(tile, key, isPresent);
    for (int row = 0; row < kTilePlots; ++row) {
        for (int column = 0; column < kTilePlots; ++column) {
            const world::ChunkKey middle{column * kPlotChunks + kPlotChunks / 2, row * kPlotChunks + kPlotChunks / 2};
            subjects.push_back(plotSubject(tile, key, plots[std::size_t(row)][std::size_t(column)], middle));
        }
    }
    return subjects;
}

}  // namespace skyproof::survey
