#include "demo/craft/mesh.hpp"

namespace skyproof::demo {
namespace {

vec3 unitOr(vec3 direction, vec3 fallback) {
    const float squared = glm::dot(direction, direction);
    return squared > 1e-16F ? direction / std::sqrt(squared) : fallback;
}

/// The level direction that runs to the right across a surface.
vec3 acrossOf(vec3 normal) {
    return unitOr({-normal.y, normal.x, 0}, {1, 0, 0});
}

vec2 planarUv(vec3 position, vec3 normal, float repeatYards) {
    const vec3 across = acrossOf(normal);
    return vec2(glm::dot(position, across), -glm::dot(position, glm::cross(normal, across))) / repeatYards;
}

void addTriangle(Mesh& mesh, std::size_t a, std::size_t b, std::size_t c) {
    mesh.indices.insert(mesh.indices.end(), {std::uint16_t(a), std::uint16_t(b), std::uint16_t(c)});
}

/// The point at a fraction of a path, in which each leg takes an equal share.
template <typename Point>
Point along(const std::vector<Point>& path, float share) {
    const float legs = share * float(path.size() - 1);
    const int leg = std::clamp(int(legs), 0, int(path.size()) - 2);
    return blend(path[leg], path[leg + 1], legs - float(leg));
}

}  // namespace

Mesh& Mesh::face(const std::vector<vec3>& corners, float repeatYards) {
    const vec3 normal = glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
    const std::size_t first = vertices.size();
    for (const vec3& corner : corners) vertices.push_back({corner, normal, planarUv(corner, normal, repeatYards)});
    for (std::size_t i = 2; i < corners.size(); ++i) addTriangle(*this, first, first + i - 1, first + i);
    return *this;
}

Mesh& Mesh::litFace(vec3 corner, vec3 right, vec3 up, float repeatYards) {
    const glm::ivec2 steps(1 + glm::length(right) * 0.8F, 1 + glm::length(up) * 0.8F);
    const vec3 normal = glm::normalize(glm::cross(right, up));
    return add(
        Mesh().sheet(steps, [&](vec2 at) { return corner + right * at.x + up * at.y; }).edit([&](Vertex& vertex) {
            vertex.normal = normal;
            vertex.uv = planarUv(vertex.position, normal, repeatYards);
        }));
}

Mesh& Mesh::card(vec3 centre, vec3 right, vec3 up, Patch patch) {
    face({centre - right - up, centre + right - up, centre + right + up, centre - right + up}, 1);
    auto vertex = vertices.end() - 4;
    for (const vec2 corner : {vec2(0, 1), vec2(1, 1), vec2(1, 0), vec2(0, 0)})
        (vertex++)->uv = patch.topLeft + corner * patch.size;
    return *this;
}

Mesh& Mesh::box(vec3 low, vec3 high, float repeatYards) {
    for (int axis = 0; axis < 3; ++axis) {
        vec3 depth{}, u{}, v{};
        depth[axis] = (high - low)[axis];
        u[(axis + 1) % 3] = (high - low)[(axis + 1) % 3];
        v[(axis + 2) % 3] = (high - low)[(axis + 2) % 3];
        const vec3 far = low + depth;
        face({low, low + v, low + u + v, low + u}, repeatYards).face({far, far + u, far + u + v, far + v}, repeatYards);
    }
    return *this;
}

Mesh& Mesh::sheet(glm::ivec2 steps, const std::function<vec3(vec2)>& pointAt, vec2 repeats) {
    const std::size_t stride = steps.x + 1;
    const vec2 nudge = 0.2F / vec2(steps);
    for (int row = 0; row <= steps.y; ++row) {
        for (int column = 0; column <= steps.x; ++column) {
            const vec2 at = vec2(column, row) / vec2(steps);
            const vec2 off{at.x, std::clamp(at.y, nudge.y, 1 - nudge.y)};  // A pole has no normal of its own.
            const vec3 right = pointAt(off + vec2(nudge.x, 0)) - pointAt(off - vec2(nudge.x, 0));
            const vec3 up = pointAt(off + vec2(0, nudge.y)) - pointAt(off - vec2(0, nudge.y));
            const std::size_t here = vertices.size();
            vertices.push_back({pointAt(at), unitOr(glm::cross(right, up), {0, 0, 1}), vec2(at.x, 1 - at.y) * repeats});
            if (row == 0 || column == 0) continue;
            addTriangle(*this, here - stride - 1, here - stride, here);
            addTriangle(*this, here - stride - 1, here, here - 1);
        }
    }
    return *this;
}

Mesh& Mesh::limb(const std::vector<vec4>& path, int sides, vec2 repeats) {
    const vec3 side = acrossOf(vec3(path.back() - path.front()));
    const auto pointAt = [&](vec2 at) {
        const vec4 centre = along(path, at.y);
        const vec3 onward = glm::normalize(vec3(along(path, at.y + 0.05F) - along(path, at.y - 0.05F)));
        const vec2 round = heading(at.x) * centre.w;
        return vec3(centre) + side * round.x + glm::cross(onward, side) * round.y;
    };
    return sheet({sides, path.size() - 1}, pointAt, repeats);
}

Mesh& Mesh::lathe(const std::vector<vec2>& outline, int sides, vec2 repeats) {
    const auto pointAt = [&](vec2 at) { return vec3(heading(at.x) * along(outline, at.y).x, along(outline, at.y).y); };
    return sheet({sides, outline.size() - 1}, pointAt, repeats);
}

Mesh& Mesh::ball(vec3 centre, vec3 radii, int sides) {
    return sheet({sides, (sides + 1) / 2}, [&](vec2 at) {
        const vec2 latitude = heading(at.y / 2 - 0.25F);
        return centre + radii * vec3(heading(at.x) * latitude.x, latitude.y);
    });
}

Mesh& Mesh::add(const Mesh& other, vec3 offset, float turns) {
    for (const std::uint16_t index : other.indices) indices.push_back(std::uint16_t(index + vertices.size()));
    for (Vertex vertex : other.vertices) {
        if (turns != 0) {
            vertex.position = {turned(vertex.position, turns), vertex.position.z};
            vertex.normal = {turned(vertex.normal, turns), vertex.normal.z};
        }
        vertex.position += offset;
        vertices.push_back(vertex);
    }
    return *this;
}

Mesh& Mesh::edit(const std::function<void(Vertex&)>& change) {
    for (Vertex& vertex : vertices) change(vertex);
    return *this;
}

Mesh Mesh::faceted() const {
    Mesh flat;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const Vertex &a = vertices[indices[i]], &b = vertices[indices[i + 1]], &c = vertices[indices[i + 2]];
        const vec3 area = glm::cross(b.position - a.position, c.position - a.position);
        if (glm::length(area) < 1e-3F) continue;
        for (Vertex corner : {a, b, c}) {
            corner.normal = glm::normalize(area);
            flat.indices.push_back(std::uint16_t(flat.vertices.size()));
            flat.vertices.push_back(corner);
        }
    }
    return flat;
}

Box Mesh::bounds() const {
    Box box;
    for (const Vertex& vertex : vertices) box.add(vertex.position);
    return box;
}

}  // namespace skyproof::demo
