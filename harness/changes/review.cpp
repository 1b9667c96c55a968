#include "changes/review.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "changes/documents.hpp"
#include "changes/framing.hpp"
#include "changes/proof.hpp"
#include "compare/picture_file.hpp"
#include "files/files.hpp"
#include "files/text.hpp"
#include "report/documents.hpp"
#include "run/console.hpp"
#include "run/goldens.hpp"
#include "run/run_folder.hpp"
#include "run/warnings.hpp"
#include "survey/overview.hpp"
#include "survey/starting_manifest.hpp"
#include "world/coordinates.hpp"

namespace skyproof::changes {
namespace {

/// A view shows a change if this many of the change's own pixels differ, each by at least this many levels.
constexpr int kLeastPixelsShown = 250, kLeastLevelsShown = 9;
/// An area of ground or liquid needs this many, until layers are hidden for it. Fewer are a glimpse between trees.
constexpr int kLeastPixelsOfArea = 2000;
constexpr const char *kManifestName = "manifest.json", *kChangesName = "changes.json", *kBeforeFolder = "before";

std::string safeName(const std::string& folder) {
    std::string name = files::lowerCase(folder).substr(0, 80);
    std::ranges::replace_if(name, [](char c) { return !manifest::isValidName({&c, 1}); }, '-');
    return name;
}

serial::Json fieldsOf(const Framing& framing) {
    const Camera& camera = framing.camera;
    serial::Json fields{{"name", "view"},
                        {"description", ""},
                        {"map", framing.map},
                        {"position", serial::write(camera.eye)},
                        {"pose", serial::write(camera.pose)},
                        {"size", serial::write(camera.size)},
                        {"timeOfDay", run::clockText(framing.conditions.hour)},
                        {"look", "client"},
                        {"quality", {{"viewDistance", framing.viewDistance.value}}},
                        {"placeholders", true},
                        {"missingAssets", "allow"},
                        {"damagedAssets", "allow"}};
    if (camera.orthographicYards) fields["pose"]["orthographicYards"] = camera.orthographicYards->value;
    if (framing.hidden != LayerSet{}) fields["hide"] = serial::write(framing.hidden);
    if (framing.conditions.storm) fields["weather"] = {{"precipitation", 1}};
    if (framing.plainLight) fields["lighting"] = "classic";
    return fields;
}

/// Reads the fields as a manifest would, so that manifest.json draws exactly what was proved.
manifest::Checkpoint checkpointOf(const serial::Json& fields, const std::vector<manifest::FieldOverride>& overrides) {
    std::vector<manifest::FieldOverride> all;
    for (const auto& field : fields.items()) all.push_back({field.key(), serial::oneLine(field.value()), "a view"});
    all.insert(all.end(), overrides.begin(), overrides.end());
    return manifest::loadView({}, "", all).checkpoints.front();
}

class Reviewer {
public:
    Reviewer(const Revisions& revisions, ChangeSet& set, const ReviewOptions& options)
        : revisions_(revisions), set_(set), options_(options), out_(options.out), mostPixels_(set.changes.size()) {
        run::claimReports(out_);
        for (const char* name : {kManifestName, kChangesName}) out_.checkFree(name);
    }

    void findViews() {
        for (int attempt = 0; attempt < kFramingAttempts; ++attempt) {
            std::vector<std::size_t> pending;
            for (std::size_t i = 0; i < set_.changes.size(); ++i) {
                if (set_.changes[i].views.empty() && !set_.changes[i].sites.empty()) pending.push_back(i);
            }
            const std::vector framings = frameChanges(revisions_, set_.changes, std::move(pending), attempt,
                                                      options_.mostViews - report_.checkpoints.size());
            std::vector<manifest::Checkpoint> checkpoints(framings.size());
            std::ranges::transform(framings, checkpoints.begin(), [&](const Framing& framing) {
                return checkpointOf(fieldsOf(framing), options_.overrides);
            });
            proof_.leastLevels = kLeastLevelsShown;
            drawPairs(revisions_, checkpoints, set_.changes, proof_,
                      [&](std::size_t i, DrawnPair pair) { consider(framings[i], checkpoints[i], std::move(pair)); });
        }
        explainUnshown();
    }

    void findWhatTheSuiteSees(const manifest::Manifest& suite) {
        std::vector<manifest::Checkpoint> checkpoints;
        std::ranges::copy_if(suite.checkpoints, std::back_inserter(checkpoints),
                             [&](const manifest::Checkpoint& checkpoint) { return maySeeAChange(checkpoint); });
        proof_.leastLevels = 1;
        drawPairs(revisions_, checkpoints, set_.changes, proof_, [&](std::size_t i, const DrawnPair& pair) {
            for (const auto& [index, pixels] : pair.differingPixels)
                set_.changes[index].seenBy.push_back(checkpoints[i].name);
        });
    }

    void writeFolder(Milliseconds elapsed) {
        const std::filesystem::path manifestFile = out_.path() / kManifestName;
        if (!views_.empty())
            out_.write(kManifestName, serial::layOut({{"version", manifest::kVersion},
                                                      {"data", survey::dataJson(revisions_.dataAfter(), manifestFile)},
                                                      {"golden", kBeforeFolder},
                                                      {"checkpoints", views_}}));
        const serial::Json changes = jsonOf(set_, options_.suite != nullptr);
        out_.write(kChangesName, serial::layOut(changes));

        report_.program = options_.program;
        report_.device = proof_.judge.device;
        report_.workingFolder = std::filesystem::current_path();
        report_.manifest = manifestFile;
        report_.goldenFolder = out_.path() / kBeforeFolder;
        report_.status = set_.changes.empty() ? report::RunStatus::Pass : report::RunStatus::Fail;
        report_.seconds = files::roundedTo(3, elapsed.count() / 1000);
        serial::Json page = changes;
        page["overviews"] = overviews_;
        const auto& [html, junit, summary] = report::kDocumentNames;
        out_.write(run::kReportName, report::toJson(report_));
        out_.write(std::string(html), report::toHtml(report_, page));
        out_.write(std::string(junit), report::toJunit(report_, out_.path()));
        out_.write(std::string(summary), markdownOf(set_, options_.suite != nullptr));
    }

    /// Draws the part of a map that has changes, for the page's pins.
    void addOverview(const Map& map) {
        constexpr int kMostSidePixels = 1536, kMarginTiles = 1, kContextTiles = 3;
        constexpr std::size_t kMostTilesWithObjects = 12;
        std::set<TileKey> changed;
        for (const Change& change : set_.changes) {
            if (change.map == map.folder && change.position && formats::isOnMap(world::tileOf(*change.position)))
                changed.insert(world::tileOf(*change.position));
        }
        std::vector tiles = survey::occupiedTiles(revisions_.after(), map);
        if (changed.empty() || tiles.empty()) return;
        const auto isWithin = [&](int reach, TileKey tile) {
            return std::ranges::any_of(changed, [&](TileKey other) {
                return std::max(std::abs(other.x - tile.x), std::abs(other.y - tile.y)) <= reach;
            });
        };
        std::vector framed(changed.begin(), changed.end());
        std::ranges::copy_if(tiles, std::back_inserter(framed), std::bind_front(isWithin, kMarginTiles));
        const auto range = survey::TileRange::around(framed);
        std::erase_if(tiles, [&](TileKey tile) { return !range.contains(tile) || !isWithin(kContextTiles, tile); });

        run::RenderInputs view{.scene = {.map = map, .allowsDamage = true}, .environment = {.timeOfDay = Hour{12}}};
        if (tiles.size() > kMostTilesWithObjects) view.scene.hidden = {Layer::Doodads, Layer::Buildings};
        run::HeadlessRenderer headless(revisions_.worlds().after, options_.draw);
        const int pixelsPerTile = std::min(kMostSidePixels / std::max(range.size().width, range.size().height), 512);
        const Image image = survey::drawOverview(headless, view, range, tiles, pixelsPerTile).image;
        overviews_.push_back(
            {{"map", map.folder},
             {"image", out_.write(fmt::format("overviews/{}.png", safeName(map.folder)), compare::encodePng(image))},
             {"first", serial::write(range.first)},
             {"size", serial::write(range.size())}});
    }

private:
    /// The position of a change that a camera frames, if it frames any.
    static std::optional<WorldPoint> framedPosition(const Change& change, const Camera& camera) {
        if (camera.frames(*change.position)) return change.position;
        if (!change.followsSite || !change.views.empty()) return {};
        for (const world::Box& site : change.sites) {
            if (camera.frames(world::pointAt(site.centre()))) return world::pointAt(site.centre());
        }
        return {};
    }

    /// Keeps a view if it is the first to show some change.
    void consider(const Framing& framing, const manifest::Checkpoint& checkpoint, DrawnPair pair) {
        for (const std::size_t index : framing.changes) {
            mostPixels_[index] = mostPixels_[index].value_or(0);
            if (!pair.after.capture)
                set_.changes[index].why = "its view cannot be drawn: " + pair.after.result.messages.front();
        }
        std::vector<std::size_t> shown;
        for (const auto& [index, pixels] : pair.differingPixels) {
            const bool isArea = !set_.changes[index].subject.chunks.empty() && !framing.hidden.contains(Layer::Fog);
            if (pixels >= (isArea ? kLeastPixelsOfArea : kLeastPixelsShown) &&
                framedPosition(set_.changes[index], pair.after.view->camera))
                shown.push_back(index);
            if (mostPixels_[index]) mostPixels_[index] = std::max(*mostPixels_[index], pixels);
        }
        if (std::ranges::none_of(shown, [&](std::size_t index) { return set_.changes[index].views.empty(); })) return;

        const std::string name = nextName(framing);
        for (const std::size_t index : shown) {
            Change& change = set_.changes[index];
            change.position = framedPosition(change, pair.after.view->camera);
            change.views.push_back(name);
        }
        serial::Json fields = fieldsOf(framing);
        fields.update(manifest::withOverrides(fields, options_.overrides));
        fields["name"] = pair.after.result.name = name;
        fields["description"] = pair.after.result.description = digestOf(set_.changes, shown);
        views_.push_back(std::move(fields));

        if (pair.before) {
            const std::string golden =
                out_.write(fmt::format("{}/{}.png", kBeforeFolder, name), compare::encodePng(pair.before->image));
            out_.write(run::recordBeside(golden), report::toJson(*pair.before->record));
        }
        report_.selected.push_back(name);
        report_.checkpoints.push_back(proof_.judge(checkpoint, std::move(pair.after)));
    }

    /// Such as "isle-32-48-a". After z come aa, bb and so on.
    std::string nextName(const Framing& framing) {
        const TileKey tile = world::tileOf(*set_.changes[framing.changes.front()].position);
        const std::string stem = fmt::format("{}-{}-{}", safeName(framing.map), tile.x, tile.y);
        const std::size_t count = namesTaken_[stem]++;
        return stem + '-' + std::string(count / 26 + 1, char('a' + count % 26));
    }

    void explainUnshown() {
        for (std::size_t i = 0; i < set_.changes.size(); ++i) {
            Change& change = set_.changes[i];
            if (!change.views.empty()) change.why.clear();
            if (!change.views.empty() || !change.why.empty()) continue;
            change.why =
                report_.checkpoints.size() == options_.mostViews
                    ? fmt::format("all {} views went to larger changes; raise --max-views", options_.mostViews)
                    : fmt::format("no view showed it; at most {} of its pixels differed", mostPixels_[i].value_or(0));
        }
    }

    /// False only if the checkpoint is on another map, is too far from every change, or cannot be resolved.
    bool maySeeAChange(const manifest::Checkpoint& checkpoint) const try {
        const run::RenderInputs view = run::resolve(revisions_.after(), checkpoint);
        return std::ranges::any_of(set_.changes, [&](const Change& change) {
            if (change.sites.empty() || assets::AssetName(change.map) != assets::AssetName(view.scene.map.folder))
                return false;
            const bool isLocal = change.subject.positions.size() == 1 && !view.camera.orthographicYards;
            return !isLocal || Yards{change.sites.front().distanceTo(world::vectorOf(view.camera.eye))} <=
                                   view.scene.quality.viewDistance;
        });
    } catch (const InputError& error) {
        run::warn(fmt::format("--suite: {} is left out: {}", checkpoint.name, error.what()));
        return false;
    }

    const Revisions& revisions_;
    ChangeSet& set_;
    const ReviewOptions& options_;
    files::OutputFolder out_;
    ProofOptions proof_{options_.draw,
                        {.out = out_,
                         .goldenFolder = out_.path() / kBeforeFolder,
                         .device = {.deviceClass = "none"},
                         .program = options_.program}};
    report::Report report_;
    serial::Json views_ = serial::Json::array(), overviews_ = serial::Json::array();
    std::map<std::string, std::size_t> namesTaken_;
    std::vector<std::optional<int>> mostPixels_;  ///< For each change that a view was aimed at, the most that differed.
};

}  // namespace

void review(const Revisions& revisions, ChangeSet& set, const ReviewOptions& options) {
    const auto start = std::chrono::steady_clock::now();
    // A wrong --set is refused before the folder is cleared.
    checkpointOf(fieldsOf({.map = "0", .viewDistance = Quality().viewDistance}), options.overrides);
    Reviewer reviewer(revisions, set, options);
    reviewer.findViews();
    if (options.suite != nullptr) reviewer.findWhatTheSuiteSees(*options.suite);
    for (const Map& map : set.maps) reviewer.addOverview(map);
    reviewer.writeFolder(std::chrono::steady_clock::now() - start);
}

}  // namespace skyproof::changes
