#include "run/judge.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "compare/heat_map.hpp"
#include "compare/picture_file.hpp"
#include "files/files.hpp"
#include "run/causes/causes.hpp"
#include "run/causes/recording.hpp"
#include "run/goldens.hpp"
#include "run/run_folder.hpp"

namespace skyproof::run {
namespace {

using report::Status;

/// One checkpoint's judging, step by step.
class Hearing {
public:
    Hearing(const Judge& judge, const manifest::Checkpoint& checkpoint, Shot& shot)
        : judge_(judge), checkpoint_(checkpoint), shot_(shot), result_(shot.result), picture_(shot.capture->image) {}

    void storeCapture() {
        if (shot_.view) {
            record_ = recordOf(inventory_.emplace(*shot_.capture), *shot_.view);
            result_.tiles = inventory_->visibleTiles();
        }
        record_.pixelHash = hashOf(picture_);
        record_.device = judge_.device;
        result_.capture = judge_.out.write(captureName(result_.name), compare::encodePng(picture_));
        result_.record = judge_.out.write(recordBeside(result_.capture), report::toJson(record_));
    }

    void compareWithGolden() {
        const auto shared = goldenFile(judge_.goldenFolder, "", result_.name);
        const auto own = goldenFile(judge_.goldenFolder, judge_.device.deviceClass, result_.name);
        result_.goldenHash = hashOfFile(shared);
        result_.deviceGoldenHash = hashOfFile(own);
        if (result_.goldenHash.empty() && result_.deviceGoldenHash.empty()) {
            result_.messages.push_back(fmt::format("there is no golden at {}", shared.lexically_normal().string()));
            return;
        }
        const auto& file = result_.deviceGoldenHash.empty() ? shared : own;
        const files::Bytes content = files::read(file, compare::kMaxPictureFileBytes);
        Golden golden{compare::decodePicture(content, file.string())};

        const auto comparison =
            compare::comparePictures(golden.image, picture_, {checkpoint_.tolerance, checkpoint_.area.load()});
        result_.diff = comparison.diff;
        std::ranges::copy(comparison.messages, std::back_inserter(result_.messages));
        if (comparison.diff.identical) return;

        result_.golden = judge_.out.write(goldenCopyName(result_.name), content);
        if (!comparison.errors.pixels.empty()) {
            result_.worstWindow = comparison.worstWindow;
            result_.heatMap =
                judge_.out.write(heatMapName(result_.name), compare::encodePng(compare::heatMap(comparison.errors)));
        }
        golden.record = recordOfGolden(recordBeside(file), golden.image);
        if (golden.record) noteOtherDriver(golden.record->device);
        if (inventory_) result_.causes = findCauses(golden, record_, *inventory_, comparison.errors);
    }

    void scoreReference() {
        const manifest::Reference& wanted = *checkpoint_.reference;
        report::ReferenceScore& scored = result_.reference.emplace(report::ReferenceScore{.maxScore = wanted.maxScore});
        if (wanted.isAbsent()) {
            result_.warnings.push_back(fmt::format("the reference {} is absent", wanted.image.string()));
            return;
        }
        compare::Reference reference = wanted.load();
        if (!shot_.view) reference.landmarks.clear();  // Another renderer's camera is not known.
        if (!reference.image && reference.landmarks.empty()) return;

        const Camera camera =
            shot_.view ? shot_.view->camera : Camera{.pose = {.fov = checkpoint_.aim.fov}, .size = picture_.size};
        scored.score = compare::scoreAgainst(reference, camera, picture_);
        if (!scored.passes()) {
            result_.messages.push_back(
                fmt::format("the reference's score {:.3g} is over the limit {}", *scored.score, *scored.maxScore));
        }
        if (judge_.embedReferences && reference.image) {
            scored.image = judge_.out.write(referenceName(result_.name), compare::encodePng(*reference.image));
        }
    }

private:
    /// A picture is a golden without it, so a record that cannot be used only costs the causes.
    std::optional<report::Record> recordOfGolden(const std::filesystem::path& file, const Image& golden) {
        if (!files::isFile(file)) return {};
        try {
            report::Record record = report::readRecord(file);
            if (record.pixelHash == hashOf(golden)) return record;
            result_.warnings.push_back(file.string() + ": it describes another picture than the one beside it");
        } catch (const InputError& error) {
            result_.warnings.emplace_back(error.what());
        }
        return {};
    }

    void noteOtherDriver(const report::Device& made) {
        if (made.renderer == judge_.device.renderer && made.version == judge_.device.version) return;
        const std::string version = made.version.empty() ? "" : ", " + made.version;
        result_.warnings.push_back(fmt::format("the golden came from another driver: {}{}", made.renderer, version));
    }

    const Judge& judge_;
    const manifest::Checkpoint& checkpoint_;
    const Shot& shot_;
    report::Checkpoint& result_;
    const Image& picture_;
    std::optional<Inventory> inventory_;
    report::Record record_;
};

Status verdictOf(const Shot& shot) {
    const report::Checkpoint& result = shot.result;
    if (shot.faulty) return Status::Error;
    if (!result.diff) return Status::New;
    const bool referenceFails = result.reference && !result.reference->passes();
    return !result.diff->pass || result.timing == report::Timing::Fail || referenceFails ? Status::Fail : Status::Pass;
}

}  // namespace

void checkPassesAgree(const std::map<std::string, Image>& picturesByHash, Shot& shot, files::OutputFolder& out) {
    const std::string expected = hashOf(shot.capture->image);
    std::string odd;
    for (const report::Pass& pass : shot.result.passes) {
        if (pass.pixelHash != expected) odd += (odd.empty() ? "" : ", ") + labelOf(pass);
    }
    if (odd.empty()) return;
    shot.fault(
        fmt::format("the picture depends on how the world was loaded: these passes differ from the capture: {}", odd));
    for (report::Pass& pass : shot.result.passes) {
        pass.capture =
            out.write(fmt::format("passes/{}/{}-{}.png", shot.result.name, pass.budget, report::nameOf(pass.cache)),
                      compare::encodePng(picturesByHash.at(pass.pixelHash)));
    }
}

report::Checkpoint Judge::operator()(const manifest::Checkpoint& checkpoint, Shot shot) const {
    if (shot.capture) {
        Hearing hearing(*this, checkpoint, shot);
        hearing.storeCapture();
        try {
            hearing.compareWithGolden();
            if (checkpoint.reference) hearing.scoreReference();
        } catch (const InputError& error) {
            shot.fault(error.what());
        }
    }
    shot.result.status = verdictOf(shot);
    return std::move(shot.result);
}

}  // namespace skyproof::run
