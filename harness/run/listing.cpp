#include "run/listing.hpp"

#include <fmt/format.h>

#include "report/input_shapes.hpp"
#include "run/flight/flight.hpp"
#include "run/view.hpp"

namespace skyproof::run {
namespace {

serial::Json budgetJson(const manifest::NamedBudget& named) {
    const Budget& budget = named.budget;
    serial::Json json{{"name", named.name}, {"uploadBytesPerFrame", budget.uploadBytesPerFrame}};
    if (budget.attachesPerFrame) json["attachesPerFrame"] = *budget.attachesPerFrame;
    if (budget.timePerFrame) json["millisecondsPerFrame"] = budget.timePerFrame->count();
    return json;
}

serial::Json pathJson(const manifest::Checkpoint& checkpoint, const RenderInputs& destination) {
    const Flight flight(checkpoint, destination);
    serial::Json json{{"speed", checkpoint.path->yardsPerSecond},
                      {"fps", checkpoint.path->fps},
                      {"smoothing", checkpoint.path->smoothing},
                      {"frames", flight.frames()},
                      {"keyframes", serial::Json::array()}};
    for (const Flight::Point& point : flight.points())
        json["points"].push_back({{"position", serial::write(point.position)},
                                  {"pose", serial::write(point.pose)},
                                  {"weather", serial::write(point.weather)}});
    for (int index = 0; const int frame : flight.keyframes()) {
        const RenderInputs view = flight.at(frame);
        json["keyframes"].push_back({{"name", checkpoint.keyframeName(index++)},
                                     {"frame", frame},
                                     {"position", serial::write(view.camera.eye)},
                                     {"pose", serial::write(view.camera.pose)},
                                     {"gameTime", (view.environment.gameTime + view.environment.pathTime).value},
                                     {"weather", serial::write(view.environment.weather)}});
    }
    return json;
}

serial::Json checkpointJson(const manifest::Checkpoint& checkpoint, const RenderInputs& view) {
    serial::Json json{{"name", checkpoint.name},
                      {"description", checkpoint.description},
                      {"tags", checkpoint.tags},
                      {"map", view.scene.map.folder}};
    if (view.scene.map.id) json["mapId"] = serial::write(*view.scene.map.id);
    json.update({{"position", serial::write(view.camera.eye)},
                 {"pose", serial::write(view.camera.pose)},
                 {"size", serial::write(view.camera.size)},
                 {"focus", serial::write(view.focus.position)}});
    if (const auto height = view.camera.orthographicYards) json["pose"]["orthographicYards"] = height->value;
    json.update(serial::write(view.environment));
    json.erase("pathTime");
    if (const auto hour = view.scene.map.fixedHour; hour && !view.environment.timeOfDay)
        json["timeOfDay"] = hour->value;

    serial::Json scene = serial::write(view.scene);
    scene.erase("map");
    json.update(scene);
    json["settledFrames"] = checkpoint.settledFrames;
    json["budgets"] = checkpoint.budgets;
    if (checkpoint.path) json["path"] = pathJson(checkpoint, view);
    return json;
}

}  // namespace

std::string listingOf(const manifest::Manifest& manifest) {
    const auto world = openWorld(manifest.data);
    serial::Json document{{"version", 1}};
    for (const manifest::NamedBudget& budget : manifest.budgets) document["budgets"].push_back(budgetJson(budget));
    for (const manifest::Checkpoint& checkpoint : manifest.checkpoints) {
        try {
            document["checkpoints"].push_back(checkpointJson(checkpoint, resolve(*world, checkpoint)));
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}: {}", manifest.file.string(), checkpoint.name, error.what()));
        }
    }
    return serial::layOut(document);
}

}  // namespace skyproof::run
