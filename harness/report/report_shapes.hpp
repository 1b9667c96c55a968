// How the values that reports and records both hold are stored.
#pragma once

#include "report/report.hpp"
#include "report/stored_json.hpp"

namespace skyproof::report::stored {

template <>
struct AsName<Layer> {
    static constexpr auto kNames = kLayerNames;
};

template <>
struct AsList<WorldPoint> {
    static auto of(auto& v) { return std::tie(v.x, v.y, v.z); }
};

template <>
struct AsList<TileKey> {
    static auto of(auto& v) { return std::tie(v.x, v.y); }
};

template <>
struct AsList<Size> {
    static auto of(auto& v) { return std::tie(v.width, v.height); }
};

template <>
struct AsList<compare::Region> {
    static auto of(auto& v) { return std::tie(v.x, v.y, v.width, v.height); }
};

template <>
struct AsObject<Device> {
    static void members(auto& visit, auto& device) {
        visit("vendor", device.vendor);
        visit("renderer", device.renderer);
        visit("version", device.version);
        visit("software", device.software);
        visit("class", device.deviceClass);
        visit("fingerprint", device.fingerprint);
    }
};

template <>
struct AsObject<Pose> {
    static void members(auto& visit, auto& pose) {
        visit("yaw", pose.yaw);
        visit("pitch", pose.pitch);
        visit("fov", pose.fov);
    }
};

template <>
struct AsObject<ViewSummary> {
    static void members(auto& visit, auto& view) {
        visit("map", view.map);
        visit("position", view.position);
        visit("pose", view.pose);
        visit("size", view.size);
        visit("gameTime", view.gameTime);
    }
};

}  // namespace skyproof::report::stored
