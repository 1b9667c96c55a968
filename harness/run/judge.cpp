#include "run/judge.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "assets/name.hpp"
#include "compare/heat_map.hpp"
#include "compare/picture_file.hpp"
#include "files/files.hpp"
#include "report/digest.hpp"
#include "run/causes/recording.hpp"
#include "run/gate.hpp"
#include "run/goldens.hpp"
#include "run/run_folder.hpp"

namespace skyproof::run {
namespace {

using report::Status;

std::vector<std::string> filesDoneWithout(const report::Checkpoint& result) {
    std::set<std::string> keys;
    for (const std::string& file : result.missingAssets) keys.insert(assets::AssetName(file).key());
    for (const report::FileNote& note : result.damagedAssets) keys.insert(assets::AssetName(note.file).key());
    return {keys.begin(), keys.end()};
}

/// One checkpoint's judging, step by step.
class CheckpointJudge {
public:
    CheckpointJudge(const Judge& judge, const manifest::Checkpoint& checkpoint, CapturedCheckpoint& captured)
        : judge_(judge),
          checkpoint_(checkpoint),
          captured_(captured),
          result_(captured.result),
          picture_(captured.capture->image) {}

    void storeCapture() {
        if (captured_.view) result_.tiles = inventory_.emplace(*captured_.capture).visibleTiles();
        record_ = judge_.recordFor(captured_, inventory_ ? &*inventory_ : nullptr);
        result_.pixelHash = record_.pixelHash;
        encoded_ = compare::encodePng(picture_);
        result_.capture = judge_.out.write(captureName(result_.name), encoded_);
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
        // Equal pictures are encoded to equal bytes, so an unchanged golden need not be decoded.
        Golden golden{content == encoded_ ? picture_ : compare::decodePicture(content, file.string())};

        golden.record = recordOfGolden(recordBeside(file), golden.image);
        result_.comparedGolden = file.lexically_relative(judge_.goldenFolder);
        if (golden.record) result_.goldenMessage = golden.record->message;

        std::optional<CurrentPicture> now;
        if (inventory_)
            now.emplace(
                CurrentPicture{*captured_.view, *inventory_, record_, captured_.shaders, captured_.listedTiles});
        const auto comparison = applyGate(golden, picture_, now ? &*now : nullptr, checkpoint_.area.load(), result_);
        if (golden.image.size == picture_.size && compare::decodeAlpha(content) != captured_.alpha) {
            result_.diff->identical = false;
            result_.warnings.emplace_back("the pictures differ in alpha, which is not judged");
        }
        if (result_.diff->identical) return;

        result_.golden = judge_.out.write(goldenCopyName(result_.name), content);
        if (!comparison.errors.pixels.empty()) {
            result_.worstWindow = comparison.worstWindow;
            result_.heatMap =
                judge_.out.write(heatMapName(result_.name), compare::encodePng(compare::heatMap(comparison.errors)));
        }
    }

    void scoreReference() {
        const manifest::Reference& wanted = *checkpoint_.reference;
        report::ReferenceScore& scored = result_.reference.emplace(report::ReferenceScore{.maxScore = wanted.maxScore});
        if (wanted.isAbsent()) {
            result_.warnings.push_back(fmt::format("the reference {} is absent", wanted.image.string()));
            return;
        }
        compare::Reference reference = wanted.load();
        if (!captured_.view) reference.landmarks.clear();  // Another renderer's camera is not known.
        if (!reference.image && reference.landmarks.empty()) return;

        const Camera camera = captured_.view ? captured_.view->camera
                                             : Camera{.pose = {.fov = checkpoint_.aim.fov}, .size = picture_.size};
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
    /// Reads a golden's record, if usable. A golden without one loses only its causes and the stricter rules.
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

    const Judge& judge_;
    const manifest::Checkpoint& checkpoint_;
    const CapturedCheckpoint& captured_;
    report::Checkpoint& result_;
    const Image& picture_;
    files::Bytes encoded_;
    std::optional<Inventory> inventory_;
    report::Record record_;
};

Status verdictOf(const CapturedCheckpoint& captured) {
    const report::Checkpoint& result = captured.result;
    if (captured.faulty) return Status::Error;
    if (!result.diff) return Status::New;
    const bool fails = !result.diff->pass || result.timing == report::Timing::Fail ||
                       (result.reference && !result.reference->passes()) || (result.pop && !result.pop->passes());
    return fails ? Status::Fail : Status::Pass;
}

/// Makes a keyframe that does not pass count against its checkpoint.
void addKeyframeResult(report::Checkpoint& result, report::Checkpoint keyframe) {
    constexpr std::array kByGravity{Status::Pass, Status::New, Status::Fail, Status::Error};
    result.status = std::ranges::max(result.status, keyframe.status, {},
                                     [&](Status status) { return std::ranges::find(kByGravity, status); });
    const std::string lead = fmt::format("{}, at frame {}: ", keyframe.name, keyframe.frame.value_or(0));
    // A new checkpoint's keyframes are new too, which needs no saying.
    if (keyframe.status != Status::Pass && (keyframe.status != Status::New || result.diff))
        result.messages.push_back(lead + report::headlineOf(keyframe));
    if (report::passesChanged(keyframe)) result.warnings.push_back(lead + "it is within its limits, but has changed");
    result.keyframes.push_back(std::move(keyframe));
}

}  // namespace

CapturedCheckpoint& CapturedCheckpoint::addKeyframe(const manifest::Checkpoint& checkpoint, int frame) {
    CapturedCheckpoint& keyframe = keyframes.emplace_back(checkpoint);
    keyframe.result.name = checkpoint.keyframeName(int(keyframes.size()) - 1);
    keyframe.result.frame = frame;
    return keyframe;
}

void checkPassesAgree(const std::map<std::string, Image>& picturesByHash,
                      const std::function<bool(const Image&)>& agrees, CapturedCheckpoint& captured,
                      files::OutputFolder& out) {
    std::string odd;
    for (const report::LoadPass& pass : captured.result.passes) {
        if (!pass.pixelHash.empty() && !agrees(picturesByHash.at(pass.pixelHash)))
            odd += (odd.empty() ? "" : ", ") + labelOf(pass);
    }
    if (odd.empty()) return;
    captured.fault(
        fmt::format("the picture depends on how the world was loaded: these passes differ from the capture: {}", odd));
    for (report::LoadPass& pass : captured.result.passes) {
        if (pass.pixelHash.empty()) continue;
        pass.capture =
            out.write(fmt::format("passes/{}/{}-{}.png", captured.result.name, pass.budget, report::nameOf(pass.cache)),
                      compare::encodePng(picturesByHash.at(pass.pixelHash)));
    }
}

report::Record Judge::recordFor(const CapturedCheckpoint& captured, const Inventory* inventory) const {
    report::Record record;
    if (inventory != nullptr) {
        record = recordOf(*inventory, *captured.view, captured.shaders);
        record.missing = filesDoneWithout(captured.result);
    }
    record.program = program;
    record.pixelHash = hashOf(captured.capture->image);
    record.device = device;
    return record;
}

report::Checkpoint Judge::operator()(const manifest::Checkpoint& checkpoint, CapturedCheckpoint captured) const {
    if (captured.capture) {
        CheckpointJudge steps(*this, checkpoint, captured);
        steps.storeCapture();
        try {
            steps.compareWithGolden();
            if (checkpoint.reference && !captured.result.frame) steps.scoreReference();
        } catch (const InputError& error) {
            captured.fault(error.what());
        }
    }
    captured.result.status = verdictOf(captured);
    for (CapturedCheckpoint& keyframe : captured.keyframes)
        addKeyframeResult(captured.result, (*this)(checkpoint, std::move(keyframe)));
    return std::move(captured.result);
}

}  // namespace skyproof::run
