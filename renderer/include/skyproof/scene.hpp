// What a renderer is asked to show. A scene decides the picture; see streaming.hpp for how soon it is complete.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <skyproof/look.hpp>
#include <skyproof/units.hpp>

namespace skyproof {

enum class Layer : std::uint8_t {
    Dome,
    Skybox,
    Stars,
    Sun,
    Moons,
    Clouds,
    Flare,
    Weather,
    Fog,
    Horizon,
    Terrain,
    Liquids,
    Doodads,
    Buildings,
    Entities,
    Clutter,
    Glow,
    Shadows,
};

/// The names that manifests and reports use, in the order of `Layer`.
inline constexpr auto kLayerNames = std::to_array<std::string_view>(
    {"dome", "skybox", "stars", "sun", "moons", "clouds", "flare", "weather", "fog", "horizon", "terrain", "liquids",
     "doodads", "buildings", "entities", "clutter", "glow", "shadows"});

constexpr std::string_view nameOf(Layer layer) {
    return kLayerNames.at(std::size_t(layer));
}

class LayerSet {
public:
    constexpr LayerSet() = default;
    constexpr LayerSet(std::initializer_list<Layer> layers) {
        for (const Layer layer : layers) insert(layer);
    }

    constexpr void insert(Layer layer) { bits_ |= 1U << unsigned(layer); }
    constexpr bool contains(Layer layer) const { return (bits_ >> unsigned(layer) & 1U) != 0; }
    /// Every layer that is not in this set.
    constexpr LayerSet others() const {
        LayerSet result;
        result.bits_ = ~bits_ & ((1U << kLayerNames.size()) - 1);
        return result;
    }

    friend constexpr auto operator<=>(LayerSet, LayerSet) = default;

private:
    std::uint32_t bits_ = 0;
};

struct Quality {
    Yards viewDistance{777};
    Yards terrainDetailDistance{150};  ///< Terrain is at full detail within this distance.
    Yards doodadDistance{300};         ///< The range of a 10-yard doodad. Range is proportional to size.

    static constexpr Quality performance() { return {{400}, {70}, {150}}; }
    static constexpr Quality balanced() { return {}; }
    static constexpr Quality high() { return {{1250}, {300}, {600}}; }

    /// How far the standard look draws a doodad, given its longest side. The client's world goes by size classes.
    constexpr Yards doodadRange(Yards size) const { return doodadDistance * (size.value / 10); }

    friend bool operator==(const Quality&, const Quality&) = default;
};

/// A map, as `World::findMap` gives it.
struct Map {
    std::string folder;       ///< The map's folder under World/Maps.
    std::optional<MapId> id;  ///< None for a custom map that Map.dbc does not list.
    std::optional<Hour> fixedHour;

    friend bool operator==(const Map&, const Map&) = default;
};

/// A half-open window of the day, which may wrap midnight.
struct HourWindow {
    Hour from, to;

    constexpr bool contains(Hour hour) const {
        return from <= to ? from <= hour && hour < to : from <= hour || hour < to;
    }
    friend bool operator==(const HourWindow&, const HourWindow&) = default;
};

enum class CreatureDisplayId : std::uint32_t {};  ///< A row of CreatureDisplayInfo.dbc.
enum class ObjectDisplayId : std::uint32_t {};    ///< A row of GameObjectDisplayInfo.dbc.

/// A model that an entity carries: a weapon, a helmet or a rider.
struct Attachment {
    std::uint32_t point = 0;  ///< An attachment id of the entity's model. If it lacks the id, nothing is attached.
    std::string model;
    std::map<std::uint32_t, std::string> textures;
    std::optional<CreatureDisplayId> display;  ///< Takes the place of `model`, and keeps its own size.
    std::uint16_t animation = 0;

    friend bool operator==(const Attachment&, const Attachment&) = default;
};

/// A model that the map's files do not place: a creature, a character, or the marker of a spawn point.
struct Entity {
    std::string model;  ///< An M2's name. Empty for a marker, or with `display` or `object`.
    WorldPoint position;
    Degrees yaw;
    double scale = 1;
    std::uint16_t animation = 0;                    ///< An animation id; 0 is Stand.
    std::map<std::uint32_t, std::string> textures;  ///< Texture names, by the model's replaceable texture type.
    std::optional<HourWindow> activeHours;
    /// `display` or `object` takes the place of `model`. The tables' scale is multiplied by `scale`, and `textures`
    /// replace the tables' textures.
    std::optional<CreatureDisplayId> display = std::nullopt;
    std::optional<ObjectDisplayId> object = std::nullopt;
    std::vector<Attachment> attachments = {};

    bool isMarker() const { return model.empty() && !display && !object; }
    friend bool operator==(const Entity&, const Entity&) = default;
};

struct Scene {
    Map map;
    Quality quality;
    LayerSet hidden;  ///< Layers that are neither drawn nor loaded.
    std::vector<Entity> entities;
    bool allowsDamage = false;  ///< Treats a damaged file as absent, instead of as an error.
    bool placeholders = false;  ///< Draws a box in place of a model or building that cannot be loaded.
    Look look = {};

    bool hasCastShadows() const { return look.shadows && !hidden.contains(Layer::Shadows); }
    /// Without cast shadows, the client's world has a dark patch under each creature.
    bool hasBlobShadows() const {
        return look.hasClientWorld() && !look.shadows && !entities.empty() && !hidden.contains(Layer::Shadows) &&
               !hidden.contains(Layer::Entities);
    }

    friend bool operator==(const Scene&, const Scene&) = default;
};

}  // namespace skyproof
