#include "demo/craft/canvas.hpp"

namespace skyproof::demo {

Canvas painted(Size size, const std::function<vec4(vec2 uv)>& colourAt) {
    Canvas canvas(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            canvas.at(x, y) = colourAt((vec2(x, y) + 0.5F) / vec2(size.width, size.height));
        }
    }
    return canvas;
}

void paint(Canvas& canvas, const Stroke& stroke) {
    const auto [width, height] = canvas.size;
    const vec2 from = stroke.from * vec2(width, height), to = stroke.to * vec2(width, height), along = to - from;
    const float radius = stroke.width * float(width) / 2;
    const vec2 low = glm::min(from, to) - radius - 1.0F, high = glm::max(from, to) + radius + 1.0F;
    for (int y = floorToInt(low.y); y <= floorToInt(high.y); ++y) {
        for (int x = floorToInt(low.x); x <= floorToInt(high.x); ++x) {
            const vec2 centre = vec2(x, y) + 0.5F;
            const float t = saturate(glm::dot(centre - from, along) / glm::dot(along, along));
            const float reach = radius * (0.25F + 3 * t * (1 - t));
            const float cover = saturate(reach - glm::distance(centre, from + along * t) + 0.5F) * stroke.opacity;
            if (cover <= 0) continue;
            vec4& texel = canvas.at((x + width) % width, (y + height) % height);
            const float alpha = blend(texel.a, 1.0F, cover);
            texel = {blend(vec3(texel), blend(stroke.root, stroke.tip, t), cover / alpha), alpha};
        }
    }
}

}  // namespace skyproof::demo
