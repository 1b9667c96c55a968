#include "demo/craft/climate.hpp"

#include "demo/write/placement.hpp"

namespace skyproof::demo {
namespace {

constexpr float kInchesPerYard = 36;

/// A key of the day's light: one preset, or a mix of two.
struct DayKey {
    float hour;
    LightPreset Climate::* preset;
    LightPreset Climate::* other = preset;
    float share = 0;
};

constexpr std::array<DayKey, 12> kMoments{{
    {4.4F, &Climate::night},
    {5.5F, &Climate::twilight},
    {6.15F, &Climate::dawn},
    {6.6F, &Climate::dawn, &Climate::noon, 0.12F},
    {7.8F, &Climate::noon, &Climate::dawn, 0.25F},
    {9.5F, &Climate::noon},
    {14.5F, &Climate::noon},
    {16.2F, &Climate::noon, &Climate::dusk, 0.22F},
    {17.3F, &Climate::dusk, &Climate::noon, 0.12F},
    {17.85F, &Climate::dusk},
    {18.5F, &Climate::twilight},
    {19.6F, &Climate::night},
}};

std::array<Colour, 18> colourBands(const LightPreset& m) {
    const Colour shadow(0.3F), cloudBase = m.cloudShade * 0.5F, unused(0);
    return {m.direct, m.ambient,  m.sky[0],     m.sky[1],  m.sky[2], m.sky[3],   m.sky[4], m.fog,      shadow,
            m.disc,   m.cloudLit, m.cloudShade, cloudBase, unused,   m.shallows, m.deeps,  m.shallows, m.deeps};
}

std::array<float, 6> numberBands(const LightPreset& m) {
    return {m.fogEndYards * kInchesPerYard, m.fogStartShare, 1, m.cloudDensity, 0.95F, 1};
}

u32 bandWord(Colour colour) {
    return std::bit_cast<u32>(bgra({colour, 0}));
}

u32 bandWord(float number) {
    return std::bit_cast<u32>(number);
}

template <typename Value, std::size_t Bands>
void addBands(Table& table, const Climate& climate, std::array<Value, Bands> (*bandsOf)(const LightPreset&)) {
    for (std::size_t band = 0; band < Bands; ++band) {
        table.row(table.rows() + 1).integer(1, kMoments.size());
        for (int key = 0; key < std::ssize(kMoments); ++key) {
            const auto& [hour, preset, other, share] = kMoments[key];
            const Value value = blend(bandsOf(climate.*preset)[band], bandsOf(climate.*other)[band], share);
            table.integer(2 + key, floorToInt(hour * 120 + 0.5F)).integer(18 + key, bandWord(value));
        }
    }
}

Colour greyOf(Colour colour) {
    return Colour(glm::dot(colour, {0.3F, 0.55F, 0.15F}));
}

void makeStormy(LightPreset& preset) {
    const auto dull = [](Colour& colour, float brightness) {
        colour = blend(colour, greyOf(colour) * Colour(0.92F, 1, 1.1F), 0.8F) * brightness;
    };
    dull(preset.direct, 0.4F);
    dull(preset.ambient, 1.05F);
    dull(preset.fog, 0.66F);
    dull(preset.cloudLit, 0.3F);
    for (Colour* colour : {&preset.disc, &preset.cloudShade, &preset.shallows, &preset.deeps}) dull(*colour, 0.65F);
    for (int ring = 0; ring < 5; ++ring) preset.sky[ring] = preset.fog * (0.62F + 0.09F * float(ring));
    preset.fogEndYards *= 0.5F;
    preset.fogStartShare = 0;
    preset.cloudDensity = 0.95F;
}

void submerge(LightPreset& preset) {
    preset.fog = blend(preset.shallows, preset.deeps, 0.55F);
    preset.direct *= Colour(0.45F, 0.8F, 0.8F);
    preset.ambient *= Colour(0.6F, 1, 1.05F);
    preset.sky.fill(preset.fog);
    preset.sky[0] = preset.shallows;
    preset.fogEndYards = 110;
    preset.fogStartShare = -0.25F;
    preset.cloudDensity = 0;
}

}  // namespace

Climate Climate::changed(const std::function<void(LightPreset&)>& change) const {
    Climate climate = *this;
    for (LightPreset* preset : {&climate.night, &climate.twilight, &climate.dawn, &climate.noon, &climate.dusk})
        change(*preset);
    return climate;
}

u32 LightTables::addSkybox(const std::string& model, u32 flags) {
    return skyboxes_.row(skyboxes_.rows() + 1).text(1, model).integer(2, flags).rows();
}

u32 LightTables::addParams(const Climate& climate) {
    constexpr float kGlow = 0.2F, kShallowOpacity = 0.3F;
    params_.row(params_.rows() + 1).integer(1, 1).integer(2, climate.skybox).real(4, kGlow);
    params_.real(5, kShallowOpacity).real(6, 1).real(7, kShallowOpacity).real(8, 1);
    addBands(colours_, climate, colourBands);
    addBands(numbers_, climate, numberBands);
    return params_.rows();
}

void LightTables::addLight(MapId map, const Climate& climate, const Zone& zone) {
    lights_.row(lights_.rows() + 1).integer(1, u32(map));
    if (zone.outerYards > 0) {
        const vec3 inches = storedPosition(zone.centre) * kInchesPerYard;
        lights_.real(2, inches.x).real(3, inches.y).real(4, inches.z);
        lights_.real(5, zone.innerYards * kInchesPerYard).real(6, zone.outerYards * kInchesPerYard);
    }
    Climate hidden = climate;  // Neither a storm nor water lets a skybox show.
    hidden.skybox = 0;
    const Climate storm = hidden.changed(makeStormy);
    int field = 7;
    for (const Climate& form : {climate, hidden.changed(submerge), storm, storm.changed(submerge)}) {
        lights_.integer(field++, addParams(form));
    }
}

void LightTables::listIn(Catalogue& catalogue) const {
    catalogue.add("DBFilesClient\\Light.dbc", lights_.encode());
    catalogue.add("DBFilesClient\\LightParams.dbc", params_.encode());
    catalogue.add("DBFilesClient\\LightIntBand.dbc", colours_.encode());
    catalogue.add("DBFilesClient\\LightFloatBand.dbc", numbers_.encode());
    catalogue.add("DBFilesClient\\LightSkybox.dbc", skyboxes_.encode());
}

}  // namespace skyproof::demo
