#pragma once

#include <optional>
#include <string_view>

#include <skyproof/units.hpp>

namespace skyproof::cli {

/// Where a server's `.gps` command says that a player stands.
struct GpsReading {
    std::optional<MapId> map;
    WorldPoint position;
    std::optional<Degrees> yaw;
};

/// Reads the output of TrinityCore, AzerothCore or MaNGOS, as it is pasted. None if it lacks any of X, Y and Z.
std::optional<GpsReading> parseGps(std::string_view text);

}  // namespace skyproof::cli
