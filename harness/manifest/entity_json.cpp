#include "manifest/entity_json.hpp"

#include <charconv>
#include <limits>
#include <map>

namespace skyproof::manifest {

namespace {

std::map<std::uint32_t, std::string> texturesFrom(const Node& node) {
    constexpr std::string_view kForm = R"(an object whose keys are texture types, such as {"11": "Skin.blp"})";
    std::map<std::uint32_t, std::string> textures;
    if (!node.json().is_object()) {
        node.expected(kForm);
        return textures;
    }
    for (const auto& item : node.json().items()) {
        const std::string_view key = item.key();
        std::uint32_t type = 0;
        const auto [end, error] = std::from_chars(key.begin(), key.end(), type);
        if (error != std::errc{} || end != key.end()) node.expected(kForm);
        assignIfRead(textures[type], fileNameFrom(*node.member(item.key())));
    }
    return textures;
}

std::optional<HourWindow> hourWindowFrom(const Node& node) {
    const auto ends = node.list("a list of two hours, [from, to]", 2);
    if (!ends) return {};
    return HourWindow{hourFrom(ends->at(0)).value_or(Hour{}), hourFrom(ends->at(1)).value_or(Hour{})};
}

template <typename Id>
std::optional<Id> rowIdFrom(const Node& node) {
    const auto id = node.number<std::uint32_t>(1, std::numeric_limits<std::uint32_t>::max());
    return id ? std::optional(Id{*id}) : std::nullopt;
}

std::optional<std::uint16_t> animationFrom(const Node& node) {
    return node.number<std::uint16_t>(0, 65'535);
}

Attachment attachmentFrom(const Node& node) {
    Attachment attachment;
    node.require({"point"});
    node.fields({
        {"point", [&](const Node& n) { assignIfRead(attachment.point, n.number<std::uint32_t>(0, 255)); }},
        {"model", [&](const Node& n) { assignIfRead(attachment.model, fileNameFrom(n)); }},
        {"display", [&](const Node& n) { attachment.display = rowIdFrom<CreatureDisplayId>(n); }},
        {"textures", [&](const Node& n) { attachment.textures = texturesFrom(n); }},
        {"animation", [&](const Node& n) { assignIfRead(attachment.animation, animationFrom(n)); }},
    });
    if (node.json().is_object() && node.json().contains("model") == node.json().contains("display")) {
        node.reject(R"(needs either a "model" or a "display")");
    }
    return attachment;
}

WrittenEntity entityFrom(const Node& node) {
    constexpr std::size_t kMostAttachments = 64;

    WrittenEntity entity;
    bool marker = false;
    const auto readAttachments = [&](const Node& n) {
        for (const Node& item : itemsOf(n, "a list of attachments", kMostAttachments))
            entity.attachments.push_back(attachmentFrom(item));
    };
    node.require({"position"});
    node.fields({
        {"model", [&](const Node& n) { assignIfRead(entity.model, fileNameFrom(n)); }},
        {"display", [&](const Node& n) { entity.display = rowIdFrom<CreatureDisplayId>(n); }},
        {"object", [&](const Node& n) { entity.object = rowIdFrom<ObjectDisplayId>(n); }},
        {"marker", [&](const Node& n) { assignIfRead(marker, n.boolean()); }},
        {"aboveGround", [&](const Node& n) { entity.aboveGround = heightFrom(n); }},
        {"position",
         [&](const Node& n) { assignIfRead(entity.position, positionFrom(n, node.json().contains("aboveGround"))); }},
        {"yaw", [&](const Node& n) { assignIfRead(entity.yaw, n.number<Degrees>(-kMaxYaw, kMaxYaw)); }},
        {"scale", [&](const Node& n) { assignIfRead(entity.scale, n.number(0.001, 1000)); }},
        {"animation", [&](const Node& n) { assignIfRead(entity.animation, animationFrom(n)); }},
        {"textures", [&](const Node& n) { entity.textures = texturesFrom(n); }},
        {"attachments", readAttachments},
        {"activeHours", [&](const Node& n) { entity.activeHours = hourWindowFrom(n); }},
    });
    const auto has = [&](const char* field) { return int(node.json().contains(field)); };
    if (node.json().is_object() && has("model") + has("display") + has("object") + int(marker) != 1) {
        node.reject(R"(needs one of "model", "display", "object" and "marker": true)");
    }
    return entity;
}

}  // namespace

std::vector<WrittenEntity> entitiesFrom(const Node& node) {
    std::vector<WrittenEntity> entities;
    for (const Node& item : itemsOf(node, "a list of entities", kMaxItems)) entities.push_back(entityFrom(item));
    return entities;
}

}  // namespace skyproof::manifest
