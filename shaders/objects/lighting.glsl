// The light on an object's vertex. `sun` is how much of the direct light reaches it.
#include "common/lamps.glsl"
#include "common/light.glsl"
#include "objects/attributes.glsl"
#include "objects/modes.h"

vec3 openAirLight(vec3 normal, float sun) {
    vec3 ambient = light.ambient, direct = light.direct;
#if CLIENT_WORLD
    vec3 window = 0.5 * (ambient + direct);
    ambient = gainsAndWindow.x * mix(ambient, window + 16.0 / 255.0, gainsAndWindow.z);
    direct = gainsAndWindow.y * mix(direct, window, gainsAndWindow.z);
#endif
    return ambient + direct * (facing(normal) * sun);
}

vec3 modelLight(vec3 normal, float sun, vec3 fromLamps) {
    const vec3 kTowardRoomLight = vec3(0.30822, 0.30822, 0.9);
    vec3 room = indoorLightAndFade.rgb + otherLightAndOutdoors.rgb * max(dot(normal, kTowardRoomLight), 0.0);
    vec3 around = modes.x == LIGHTING_SUN ? openAirLight(normal, sun) : modes.x == LIGHTING_ROOM ? room : vec3(1.0);
    return min(around + fromLamps, 1.0);
}

// Baked colours are stored halved, so that they can brighten a texture as well as darken it.
vec3 wallLight(vec3 normal, float sun) {
    vec3 baked = vertexColour.rgb, open = min(openAirLight(normal, sun), 1.0);
    vec3 outdoor = modes.x == LIGHTING_BAKED_TIMES_SUN  ? baked * open
                   : modes.x == LIGHTING_BAKED_PLUS_SUN ? baked + open / 2.0
                                                        : baked;
    float outdoors = otherLightAndOutdoors.w < 0.0 ? vertexColour.a : otherLightAndOutdoors.w;
    return 2.0 * min(mix(baked + indoorLightAndFade.rgb, outdoor + otherLightAndOutdoors.rgb, outdoors), 1.0);
}

vec4 surfaceColour(vec3 normal, float sun, vec3 fromLamps) {
#if WALL
    return vec4(wallLight(normal, sun), 1.0);
#else
#if GENERAL || BLENDED
    if (modes.x >= LIGHTING_BAKED) return vec4(wallLight(normal, sun), 1.0);
    if (modes.x == LIGHTING_VERTEX_COLOUR) return tint * vertexColour;
#endif
    return vec4(tint.rgb * modelLight(normal, sun, fromLamps), tint.a);
#endif
}
