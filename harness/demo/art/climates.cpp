#include "demo/art/climates.hpp"

namespace skyproof::demo {
namespace {

/// Colours are 0xRRGGBB, in the order of LightPreset's members.
LightPreset presetOf(std::array<u32, 2> light, std::array<u32, 6> skyAndFog, std::array<u32, 3> discAndClouds,
                     std::array<u32, 2> water, vec3 fogAndCloud) {
    const auto& sky = skyAndFog;
    return {
        rgb(light[0]),         rgb(light[1]),         {rgb(sky[0]), rgb(sky[1]), rgb(sky[2]), rgb(sky[3]), rgb(sky[4])},
        rgb(sky[5]),           rgb(discAndClouds[0]), rgb(discAndClouds[1]),
        rgb(discAndClouds[2]), rgb(water[0]),         rgb(water[1]),
        fogAndCloud.x,         fogAndCloud.y,         fogAndCloud.z};
}

}  // namespace

// clang-format off
// Direct and ambient light; sky from the zenith down, then fog; disc, lit and shaded cloud; shallow and deep water;
// the fog's end, the share of it that is clear, and cloud density.

Climate temperateClimate() {
    return {
        .night    = presetOf({0x485488, 0x283064}, {0x040818, 0x0A1430, 0x122044, 0x1A2C54, 0x1E3058, 0x1C2C52}, {0xD8E4FF, 0x2C3854, 0x141C34}, {0x0C2038, 0x040E26}, {1500, 0.08F, 0.28F}),
        .twilight = presetOf({0x6A4858, 0x5C5488}, {0x141C4C, 0x3C3C7C, 0x7C5088, 0xD0706C, 0xD88468, 0x70547C}, {0xFF9060, 0xA84018, 0x241E42}, {0x34385C, 0x1C2048}, {1500, 0.08F, 0.40F}),
        .dawn     = presetOf({0xFFC088, 0x8C88A4}, {0x345CA4, 0x84A0CC, 0xD8BCC0, 0xFFCCA0, 0xFFD4A0, 0xDCB4AC}, {0xFFE0B0, 0x905C18, 0x686488}, {0x64849C, 0x485488}, {1500, 0.12F, 0.44F}),
        .noon     = presetOf({0xC0A880, 0x64749C}, {0x2460C4, 0x5C9CE4, 0x88BCF0, 0xB0D4F4, 0xBCD8F0, 0xA8C8E8}, {0xFFF8E4, 0x70604C, 0x8898B4}, {0x2C9CA4, 0x104C8C}, {2000, 0.25F, 0.44F}),
        .dusk     = presetOf({0xFFB060, 0x9C84A0}, {0x28387C, 0x7870A8, 0xE09088, 0xFFAC68, 0xFFC070, 0xD89080}, {0xFFD090, 0xE07420, 0x3C3464}, {0x60687C, 0x383868}, {1700, 0.2F, 0.52F}),
    };
}

Climate desertClimate() {
    Climate climate = temperateClimate();
    climate.night = presetOf({0x585C8C, 0x34345C}, {0x08061C, 0x141034, 0x221A48, 0x342454, 0x3C2A58, 0x30244C}, {0xE4E0FF, 0x343050, 0x1C1834}, {0x10243C, 0x081028}, {1500, 0.10F, 0.10F});
    climate.noon  = presetOf({0xB8A078, 0x787480}, {0x2C70B4, 0x68ACD0, 0xA4CCD4, 0xDCDCC4, 0xECDCB4, 0xE4CCA8}, {0xFFFCE8, 0x746858, 0xA8A4AC}, {0x38B4A0, 0x106C88}, {1700, 0.10F, 0.18F});
    climate.dusk  = presetOf({0xFF9C4C, 0x80606C}, {0x383068, 0x9C6480, 0xF08858, 0xFFAC48, 0xFFC45C, 0xE48C5C}, {0xFFD078, 0xD86C08, 0x4C304C}, {0x6C7868, 0x484858}, {1500, 0.05F, 0.28F});
    return climate;
}

Climate alienClimate() {
    const LightPreset night = presetOf({0x7874B0, 0x50507C}, {0x060214, 0x120828, 0x24103C, 0x38184C, 0x401C54, 0x3C1C54}, {0xC8B8FF, 0x402858, 0x1C1030}, {0x182850, 0x0C1038}, {1400, 0.2F, 0});
    const LightPreset low   = presetOf({0xF080A0, 0x584884}, {0x0C0424, 0x28104C, 0x601C68, 0xA83874, 0xB8487C, 0x843470}, {0xFFB0C0, 0xA04070, 0x402050}, {0x383870, 0x201850}, {1400, 0.2F, 0});
    const LightPreset day   = presetOf({0xB0A0A8, 0x605C90}, {0x0C0830, 0x241C60, 0x48348C, 0x7454A8, 0x8060B0, 0x7458A4}, {0xFFE8FF, 0x706090, 0x504478}, {0x2C6894, 0x182868}, {1400, 0.2F, 0});
    return {.night = night, .twilight = night, .dawn = low, .noon = day, .dusk = low};
}

Climate polarClimate() {
    Climate climate = temperateClimate();
    climate.night = presetOf({0x34546C, 0x24385C}, {0x020814, 0x04142C, 0x0A243C, 0x12344C, 0x163A50, 0x143448}, {0xD8F0FF, 0x203C4C, 0x0C1C2C}, {0x08283C, 0x021428}, {1500, 0.25F, 0.08F});
    climate.noon  = presetOf({0x988868, 0x647CAC}, {0x3868AC, 0x78A4D4, 0xACC8E4, 0xD4E0EC, 0xDCE4EC, 0xC4D4E8}, {0xFFFCF0, 0x646460, 0x9CA8BC}, {0x3C8CA4, 0x143C64}, {1500, 0.3F, 0.48F});
    climate.dusk  = presetOf({0xF89878, 0x686C9C}, {0x24347C, 0x6874B4, 0xBC98C0, 0xF8B4A8, 0xFFC8A8, 0xC0A0B8}, {0xFFD8B8, 0xB86C38, 0x444470}, {0x4C688C, 0x2C3868}, {1500, 0.05F, 0.40F});
    return climate;
}
// clang-format on

}  // namespace skyproof::demo
