#include "common/camera.glsl"
#include "sky/clouds.glsl"
#include "sky/disc.glsl"

layout(binding = UNIT_SCENE_DEPTH) uniform sampler2D sceneDepth;

// The share of the disc that is in the picture, above the horizon, and clear of the world and of cloud.
float visibleShare() {
    // Vogel's spiral covers the disc evenly. With 48 samples the flare fades in steps of about 2%.
    const int kSamples = 48;
    const float kGoldenAngle = 2.3999632;
    float sum = 0.0;
    for (int i = 0; i < kSamples; ++i) {
        float angle = kGoldenAngle * float(i);
        vec3 direction = normalize(rayAt(sqrt((float(i) + 0.5) / float(kSamples)) * vec2(cos(angle), sin(angle))));
        vec4 clip = clipFromDirection(direction);
        if (direction.z <= 0.0 || max(abs(clip.x), abs(clip.y)) >= clip.w) continue;
        ivec2 pixel = ivec2(min((0.5 + 0.5 * clip.xy / clip.w) * camera.sizePixels, camera.sizePixels - 1.0));
        if (texelFetch(sceneDepth, pixel, 0).r == 0.0) sum += 1.0 - cloudOpacityToward(direction);
    }
    return sum / float(kSamples);
}
