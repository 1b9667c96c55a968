#include "query/figures.hpp"

#include <fmt/format.h>

#include <skyproof/error.hpp>

#include "query/character.hpp"
#include "query/figure_tables.hpp"

namespace skyproof::query {
namespace {

using formats::DbcRow;
using store::Figure;
using store::ModelKey;

constexpr std::uint32_t kFirstSkinTexture = 11;

Figure figureOfModel(const std::string& file) {
    return {ModelKey{world::modelName(file)}, file};
}
Figure markerFigure() {
    return {ModelKey{.builtIn = store::BuiltInModel::Marker}};
}

const DbcRow& rowAskedFor(const assets::Table& table, std::uint32_t id) {
    const DbcRow* row = table.find(id);
    if (row == nullptr) throw DataError(table.file(), fmt::format("it has no row {}, which an entity asks for", id));
    return *row;
}

/// A scale of 0 in a table means that none was set.
double scaleIn(const DbcRow& row) {
    return row.finiteAt(4) > 0 ? row.finiteAt(4) : 1;
}

/// The scale of the display that players of a character's race and sex have.
double scaleOfRace(FigureTables& tables, const DbcRow& extra, const assets::Table& displays) {
    const DbcRow* race = tables.follow(extra, 1, "ChrRaces", 69);
    const DbcRow* display =
        race != nullptr ? displays.find(race->unsignedAt(extra.unsignedAt(2) == 0 ? 4 : 5)) : nullptr;
    return display != nullptr ? scaleIn(*display) : 1;
}

std::optional<Figure> figureOfDisplay(FigureTables& tables, CreatureDisplayId id) {
    const assets::Table *displays = tables.open("CreatureDisplayInfo", 16),
                        *models = tables.open("CreatureModelData", 28);
    if (displays == nullptr || models == nullptr) return {};
    const DbcRow& display = rowAskedFor(*displays, std::uint32_t(id));
    const DbcRow& model = models->namedBy(display, 1);

    Figure figure = figureOfModel(model.stringAt(2));
    figure.scale = scaleIn(display) * scaleIn(model);
    figure.opacity = float(std::min(display.unsignedAt(5), 255U)) / 255;
    auto& key = std::get<ModelKey>(figure.key);
    key.options.geosets = world::Geosets::ofCreature(display.unsignedAt(14));
    const std::string folder = figure.file.substr(0, figure.file.find_last_of("\\/") + 1);
    for (std::uint32_t skin = 0; skin < 3; ++skin) {
        if (const std::string name = display.stringAt(6 + skin); !name.empty())
            key.textures.emplace(kFirstSkinTexture + skin, folder + name + ".blp");
    }
    if (const DbcRow* extra = tables.follow(display, 3, "CreatureDisplayInfoExtra", 21)) {
        figure.scale *= scaleOfRace(tables, *extra, *displays);
        dressCharacter(tables, *extra, figure);
    }
    return figure;
}

/// A row that names no file is a thing that players cannot see, and is shown as a marker.
std::optional<Figure> figureOfObject(FigureTables& tables, ObjectDisplayId id, store::Content shown) {
    const assets::Table* displays = tables.open("GameObjectDisplayInfo", 19);
    if (displays == nullptr) return {};
    const assets::AssetName file(rowAskedFor(*displays, std::uint32_t(id)).stringAt(1));
    if (file.key().ends_with(".wmo"))
        return Figure{store::BuildingKey{file, 0, shown.liquids, shown.rules}, file.spelling()};
    return file.empty() ? markerFigure() : figureOfModel(file.spelling());
}

/// Applies what an entity or an attachment states for itself.
void applyOwnFields(Figure& figure, const auto& stated) {
    auto* key = std::get_if<ModelKey>(&figure.key);
    if (key == nullptr || key->builtIn) return;
    key->animation = stated.animation;
    for (const auto& [type, name] : stated.textures) key->textures[type] = assets::AssetName(name);
}

void followRules(Figure& figure, world::Rules rules) {
    if (auto* key = std::get_if<ModelKey>(&figure.key)) key->options.rules = rules;
    for (Figure& carried : figure.carried) followRules(carried, rules);
}

/// An attachment takes the place of what the tables put at its point.
void attach(FigureTables& tables, const Attachment& attachment, Figure& carrier) {
    std::optional figure =
        attachment.display ? figureOfDisplay(tables, *attachment.display) : figureOfModel(attachment.model);
    if (!figure) return;
    applyOwnFields(*figure, attachment);
    figure->point = attachment.point;
    if (attachment.display) figure->scale /= carrier.scale;
    std::erase_if(carrier.carried, [&](const Figure& held) { return held.point == attachment.point; });
    carrier.carried.push_back(std::move(*figure));
}

std::optional<Figure> figureOf(Lookup& lookup, const Entity& entity, store::Content shown) {
    if (entity.isMarker()) return markerFigure();
    FigureTables tables(lookup);
    std::optional figure = entity.display  ? figureOfDisplay(tables, *entity.display)
                           : entity.object ? figureOfObject(tables, *entity.object, shown)
                                           : figureOfModel(entity.model);
    if (!figure) return {};
    figure->isCreature = entity.display || !entity.object;
    applyOwnFields(*figure, entity);
    for (const Attachment& attachment : entity.attachments) attach(tables, attachment, *figure);
    followRules(*figure, shown.rules);
    figure->tables = tables.used();
    return figure;
}

}  // namespace

store::Figures figuresOf(Lookup& lookup, const Scene& scene) {
    store::Figures figures;
    if (scene.hidden.contains(Layer::Entities)) return figures;
    for (const Entity& entity : scene.entities) figures.push_back(figureOf(lookup, entity, store::partsShownBy(scene)));
    return figures;
}

}  // namespace skyproof::query
