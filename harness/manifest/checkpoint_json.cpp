#include "manifest/checkpoint_json.hpp"

#include <limits>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "compare/picture_file.hpp"
#include "files/text.hpp"
#include "manifest/entity_json.hpp"
#include "sky/profile_json.hpp"

namespace skyproof::manifest {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr double kMaxGameSeconds = 1e12;
constexpr int kFullMoonDay = 15;

/// Lets `null` stand for none, so that a checkpoint can undo a default.
template <typename Value, typename Read>
auto orNull(Value& target, Read read) {
    return [&target, read](const Node& node) { target = node.json().is_null() ? Value() : Value(read(node)); };
}

std::optional<std::string> mapFrom(const Node& node) {
    if (node.json().is_string()) return fileNameFrom(node);
    if (!node.json().is_number()) return node.expected("a map's id, or its folder's name");
    const auto id = node.number<std::uint32_t>(0, std::numeric_limits<std::uint32_t>::max());
    return id ? std::optional(std::to_string(*id)) : std::nullopt;
}

Aim aimFrom(const Node& node) {
    Aim aim{.statesFov = node.json().contains("fov")};
    node.fields({
        {"yaw", [&](const Node& n) { aim.yaw = n.number<Degrees>(-kMaxYaw, kMaxYaw); }},
        {"pitch", [&](const Node& n) { aim.pitch = n.number<Degrees>(-kSteepestPitch.value, kSteepestPitch.value); }},
        {"lookAt", [&](const Node& n) { aim.lookAt = pointFrom(n); }},
        {"fov",
         [&](const Node& n) { assignIfRead(aim.fov, n.number<Degrees>(kNarrowestFov.value, kWidestFov.value)); }},
        {"orthographicYards",
         orNull(aim.orthographicYards, [](const Node& n) { return n.number<Yards>(0.1, 40'000); })},
    });
    return aim;
}

std::optional<GameTime> gameTimeFrom(const Node& node, double secondsPerDay) {
    if (node.json().is_number()) return node.number<GameTime>(-kMaxGameSeconds, kMaxGameSeconds);
    if (!node.json().is_object()) return node.expected(R"(a number of seconds, or {"day": 15, "time": "21:30"})");
    int day = kFullMoonDay;
    Hour hour{12};
    if (!node.member("day")) node.require({"time"});
    node.fields({{"day", [&](const Node& n) { assignIfRead(day, n.number<int>(0, 10'000'000)); }},
                 {"time", [&](const Node& n) { assignIfRead(hour, hourFrom(n)); }}});
    return GameTime{day * secondsPerDay + hour.value * (secondsPerDay / 24)};
}

std::optional<Size> sizeFrom(const Node& node) {
    const auto sides = numbersFrom<int>(node, "a list of two numbers, [width, height]", 2, 1, compare::kMaxPictureSide);
    return sides ? std::optional(Size{sides->at(0), sides->at(1)}) : std::nullopt;
}

LayerSet layersFrom(const Node& node) {
    LayerSet layers;
    for (const Node& item : itemsOf(node, "a list of layers", kMaxItems)) {
        if (const auto layer = item.choice<Layer>(kLayerNames)) layers.insert(*layer);
    }
    return layers;
}

std::vector<std::string> textsFrom(const Node& node, std::optional<std::string> (*read)(const Node&)) {
    std::vector<std::string> texts;
    for (const Node& item : itemsOf(node, "a list of strings", kMaxItems)) texts.push_back(read(item).value_or(""));
    return texts;
}

bool allowsFrom(const Node& node) {
    constexpr auto kChoices = std::to_array<std::string_view>({"fail", "allow"});
    return node.choice<bool>(kChoices).value_or(false);
}

std::vector<std::string> mayBeMissingFrom(const Node& node) {
    std::vector<std::string> globs;
    if (node.json().is_object()) {
        node.fields({{"allow", [&](const Node& n) { globs = textsFrom(n, fileNameFrom); }}});
    } else if (node.json() == "allow") {
        globs = {"*"};
    } else if (node.json() != "fail") {
        node.expected(R"("fail", "allow" or {"allow": [globs]})");
    }
    return globs;
}

compare::Tolerance toleranceFrom(const Node& node) {
    compare::Tolerance tolerance{.exact = node.json() == "exact", .automatic = node.json() == "auto"};
    if (node.json().is_object()) {
        node.fields({{"mean", [&](const Node& n) { assignIfRead(tolerance.mean, n.number(0, 1)); }},
                     {"window", [&](const Node& n) { assignIfRead(tolerance.window, n.number(0, 1)); }}});
    } else if (!tolerance.exact && !tolerance.automatic) {
        node.expected(R"("auto", "exact" or {"mean": 0.03, "window": 0.4})");
    }
    return tolerance;
}

std::optional<compare::Region> regionFrom(const Node& node) {
    const auto box =
        numbersFrom<int>(node, "a list of four numbers, [x, y, width, height]", 4, 0, compare::kMaxPictureSide);
    if (!box) return {};
    const compare::Region region{box->at(0), box->at(1), box->at(2), box->at(3)};
    if (region.width == 0 || region.height == 0) node.reject("needs a width and a height over 0");
    return region;
}

Node::Field regionField(Area& area) {
    return {"region", orNull(area.region, regionFrom)};
}

Node::Field maskField(Area& area, const fs::path& folder) {
    return {"mask", orNull(area.mask, [&folder](const Node& n) { return pathFrom(n, folder).value_or(""); })};
}

Reference referenceFrom(const Node& node, const fs::path& folder) {
    Reference reference;
    const auto readLandmarks = [&](const Node& n) {
        if (n.json().is_string()) {
            assignIfRead(reference.landmarksFile, pathFrom(n, folder));
        } else {
            reference.landmarks = landmarksFrom(n);
        }
    };
    if (!node.member("landmarks")) node.require({"image"});
    node.fields({{"image", [&](const Node& n) { assignIfRead(reference.image, pathFrom(n, folder)); }},
                 regionField(reference.area),
                 maskField(reference.area, folder),
                 {"landmarks", readLandmarks},
                 {"maxScore", [&](const Node& n) { reference.maxScore = n.number(0, 1000); }}});
    return reference;
}

Limit limitFrom(const Node& node, std::span<const NamedBudget> budgets) {
    Limit limit;
    // The budget must exist, or its limit would never be checked.
    std::vector<std::string_view> budgetNames;
    for (const NamedBudget& budget : budgets) budgetNames.emplace_back(budget.name);
    std::vector<Node::Field> fields{
        {"budget", [&](const Node& n) { limit.budget = n.choice<std::size_t>(budgetNames) ? n.text() : std::nullopt; }},
        {"cache", [&](const Node& n) { limit.cache = n.choice<Cache>(kCacheNames); }},
        {"device", [&](const Node& n) { limit.device = files::lowerCase(nameFrom(n).value_or("")); }},
    };
    for (std::size_t i = 0; i < kMeasureNames.size(); ++i) {
        fields.push_back({kMeasureNames[i],
                          [&limit, i](const Node& n) { assignIfRead(limit.ceilings[Measure(i)], n.number(0, 1e12)); }});
    }
    node.fields(fields);
    return limit;
}

std::vector<Limit> limitsFrom(const Node& node, std::span<const NamedBudget> budgets) {
    std::vector<Limit> limits;
    for (const Node& item : oneOrMore(node, kMaxItems)) limits.push_back(limitFrom(item, budgets));
    return limits;
}

Waypoint waypointFrom(const Node& node) {
    if (!node.json().is_object()) return {pointFrom(node).value_or(WorldPoint{})};
    Waypoint point;
    checkLayer(node);
    node.require({"position"});
    node.fields(
        {{"position", [&](const Node& n) { assignIfRead(point.position, pointFrom(n)); }},
         {"pose", [&](const Node& n) { point.aim = aimFrom(n); }},
         {"weather", [&](const Node& n) { point.weather = sky::readWeather(n.json(), n.path(), n.problems()); }}});
    if (point.aim && point.aim->orthographicYards)
        node.reject("the projection cannot change along a path; give orthographicYards to the checkpoint");
    if (point.aim && point.aim->lookAt == point.position)
        node.reject("pose.lookAt is the point itself, which gives no direction");
    return point;
}

Path flightFrom(const Node& node) {
    Path path;
    const auto readPoints = [&](const Node& n) {
        for (const Node& item : itemsOf(n, "a list of points", kMaxItems)) path.points.push_back(waypointFrom(item));
        if (n.json() == Json::array()) n.reject("needs at least one point");
    };
    node.require({"points", "speed"});
    node.fields({{"points", readPoints},
                 {"speed", [&](const Node& n) { assignIfRead(path.yardsPerSecond, n.number(0.01, 1e6)); }},
                 {"fps", [&](const Node& n) { assignIfRead(path.fps, n.number(1, 1000)); }},
                 {"keyframes", [&](const Node& n) { assignIfRead(path.keyframes, n.number<int>(0, 100)); }},
                 {"smoothing", [&](const Node& n) { assignIfRead(path.smoothing, n.boolean()); }}});

    return path;
}

void mergeInto(Json& lower, const Json& upper) {
    if (!lower.is_object() || !upper.is_object()) {
        lower = upper;
        return;
    }
    for (const auto& item : upper.items()) mergeInto(lower[item.key()], item.value());
}

/// If the upper layer gives only a day and the lower a time in seconds, keeps the lower layer's hour.
void keepHourUnderDay(Json& lower, const Json& upper) {
    const Json seconds = lower.value("gameTime", Json()),
               dayLength = lower.value("secondsPerDay", Json(Environment().secondsPerDay));
    const bool givesDayAlone =
        upper.contains("gameTime") && upper.at("gameTime").contains("day") && !upper.at("gameTime").contains("time");
    if (!givesDayAlone || !seconds.is_number() || !dayLength.is_number() || seconds < 0 || dayLength <= 0) return;
    lower["gameTime"] =
        Json{{"time", 24 * std::fmod(seconds.get<double>(), dayLength.get<double>()) / dayLength.get<double>()}};
}

bool hasLookAt(const Json& fields) {
    return fields.contains("pose") && fields.at("pose").contains("lookAt");
}

}  // namespace

Json layered(Json lower, const Json& upper) {
    if (!lower.is_object() || !upper.is_object()) return upper;
    if (upper.contains("position") && upper.at("position").size() == 3) lower.erase("aboveGround");
    const bool onlyLifted =
        upper.contains("aboveGround") && !upper.at("aboveGround").is_null() && !upper.contains("position");
    if (onlyLifted && lower.contains("position") && lower["position"].is_array() && lower["position"].size() == 3)
        lower["position"].erase(2);
    if (hasLookAt(upper) && lower["pose"].is_object()) {
        for (const char* angle : {"yaw", "pitch"}) lower["pose"].erase(angle);
    }
    for (const auto& [field, longForm] : {std::pair{"quality", "base"}, {"look", "base"}, {"lighting", "model"}}) {
        const bool refined = lower.contains(field) && lower[field].is_string() && upper.contains(field);
        if (refined) lower[field] = Json{{longForm, lower[field]}};
    }
    keepHourUnderDay(lower, upper);
    mergeInto(lower, upper);
    return lower;
}

void checkLayer(const Node& layer) {
    if (!hasLookAt(layer.json())) return;
    const Node pose = *layer.member("pose");
    if (pose.member("yaw") || pose.member("pitch")) pose.reject(R"(give "yaw" and "pitch", or "lookAt", but not both)");
}

void readFields(const Node& node, const fs::path& folder, std::span<const NamedBudget> budgets,
                Checkpoint& checkpoint) {
    Checkpoint& c = checkpoint;
    Environment& e = c.environment;

    // A field comes after those that it depends on.
    node.fields({
        {"name", [&](const Node& n) { assignIfRead(c.name, nameFrom(n)); }},
        {"description", [&](const Node& n) { assignIfRead(c.description, n.text()); }},
        {"tags", [&](const Node& n) { c.tags = textsFrom(n, [](const Node& tag) { return tag.text(); }); }},
        {"map", [&](const Node& n) { assignIfRead(c.map, mapFrom(n)); }},
        {"aboveGround", orNull(c.aboveGround, heightFrom)},
        {"position", [&](const Node& n) { assignIfRead(c.position, positionFrom(n, c.aboveGround.has_value())); }},
        {"pose", [&](const Node& n) { c.aim = aimFrom(n); }},
        {"size",
         [&](const Node& n) {
             assignIfRead(c.size, sizeFrom(n));
             c.statesSize = true;
         }},
        {"focus", orNull(c.focus, pointFrom)},
        {"secondsPerDay", [&](const Node& n) { assignIfRead(e.secondsPerDay, n.number(1, 1e7)); }},
        {"gameTime", [&](const Node& n) { assignIfRead(e.gameTime, gameTimeFrom(n, e.secondsPerDay)); }},
        {"timeOfDay", orNull(e.timeOfDay, hourFrom)},
        {"lighting", [&](const Node& n) { e.lighting = sky::readLighting(n.json(), n.path(), n.problems()); }},
        {"weather", [&](const Node& n) { e.weather = sky::readWeather(n.json(), n.path(), n.problems()); }},
        {"sky", [&](const Node& n) { e.sky = sky::readProfile(n.json(), n.path(), n.problems()); }},
        {"quality", [&](const Node& n) { c.scene.quality = qualityFrom(n); }},
        {"look", [&](const Node& n) { c.scene.look = lookFrom(n); }},
        {"hide", [&](const Node& n) { c.scene.hidden = layersFrom(n); }},
        {"entities",
         [&](const Node& n) { c.entities = std::make_shared<std::vector<WrittenEntity>>(entitiesFrom(n)); }},
        {"missingAssets", [&](const Node& n) { c.mayBeMissing = mayBeMissingFrom(n); }},
        {"damagedAssets", [&](const Node& n) { c.scene.allowsDamage = allowsFrom(n); }},
        {"placeholders", [&](const Node& n) { assignIfRead(c.scene.placeholders, n.boolean()); }},
        {"tolerance", [&](const Node& n) { c.tolerance = toleranceFrom(n); }},
        regionField(c.area),
        maskField(c.area, folder),
        {"reference", orNull(c.reference, [&](const Node& n) { return referenceFrom(n, folder); })},
        {"settledFrames", [&](const Node& n) { assignIfRead(c.settledFrames, n.number<int>(0, kMaxFrames)); }},
        {"limits", orNull(c.limits, [&](const Node& n) { return limitsFrom(n, budgets); })},
        {"path", orNull(c.path, flightFrom)},
    });
}

Checkpoint checkpointFrom(const Node& node, const fs::path& folder, std::span<const NamedBudget> budgets,
                          Checkpoint inherited) {
    Checkpoint c = std::move(inherited);
    node.require({"name", "map", "position"});
    readFields(node, folder, budgets, c);

    if (c.path && c.path->yardsPerSecond > 0 && c.path->framesTo(c.position) > kMaxFrames) {
        node.problems().push_back(
            {node.path().empty() ? "path" : node.path() + ".path",
             fmt::format(R"(would take over {} frames; shorten it, raise "speed" or lower "fps")", kMaxFrames)});
    }
    if (!c.aim.statesFov) c.aim.fov = c.scene.look.usualFov();
    if (c.aim.orthographicYards && c.reference)
        node.reject("a reference is a screenshot with perspective, so it cannot go with pose.orthographicYards");
    if (!c.aboveGround && c.aim.lookAt == c.position) {
        node.member("pose")->member("lookAt")->reject("is the eye's own position, which gives no direction");
    }
    return c;
}

}  // namespace skyproof::manifest
