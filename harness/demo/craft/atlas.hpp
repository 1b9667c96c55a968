#pragma once

#include "demo/craft/climate.hpp"
#include "demo/craft/land.hpp"

namespace skyproof::demo {

/// A world as it is put together: its files, its light and its maps.
class Atlas {
public:
    Catalogue files;
    LightTables lights;

    void addMap(Land land);
    /// A map that is one building, at the origin.
    void addMap(MapId id, const std::string& folder, const std::string& name, const Placement& building);

    /// Adds the tables to `files`. Call it after the last map.
    void finish();

private:
    /// Adds a map's row to Map.dbc, and returns the stem of its files' names.
    std::string registerMap(MapId id, const std::string& folder, const std::string& name, u32 kind);

    Table maps_{66};
    std::string profiles_;
};

}  // namespace skyproof::demo
