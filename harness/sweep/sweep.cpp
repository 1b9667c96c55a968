#include "sweep/sweep.hpp"

#include <algorithm>
#include <chrono>
#include <deque>
#include <future>
#include <thread>

#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "compare/picture_file.hpp"
#include "files/output_folder.hpp"
#include "files/text.hpp"
#include "run/console.hpp"
#include "sweep/contact_sheet.hpp"
#include "sweep/refine.hpp"

namespace skyproof::sweep {
namespace {

/// A score over this is within the spread of unrelated pictures.
constexpr double kUnrelatedScore = 0.8;
/// A score is clearly better than another if it is lower by this much.
constexpr double kClearLead = 0.02;
/// Landmarks picked by hand miss by less than this, if they and the eye are right.
constexpr Degrees kLargestFairMiss{1};

class Sweeper {
public:
    Sweeper(const Job& job, const DrawAt& draw) : job_(job), draw_(draw), result_{.name = job.name} {
        if (job.reference.image || !job.reference.landmarks.empty()) scorer_.emplace(job.reference, job.camera.size);
        if (job.refine && !scorer_) throw InputError("--refine needs something to rank by: --reference or --landmarks");
        if (files::OutputFolder::wouldDelete(job.folder, job.referenceFile)) {
            throw InputError(
                fmt::format("{}: this sweep would replace its own reference; move it, or give another --out",
                            job.referenceFile.string()));
        }
    }

    Result run() && {
        drawGrid();
        if (scorer_) chooseBest();
        placeReference();
        const Image sheet = contactSheet(result_, [&](std::size_t i) {
            if (!thumbnails_.empty()) return std::move(thumbnails_[i]);
            return thumbnailOf(compare::readPicture(job_.folder / result_.poses[i].image));
        });
        out_->write(kSheetName, compare::encodePng(sheet));
        out_->write(kPageName, toHtml(result_));
        out_->write(kJsonName, toJson(result_));
        run::showProgress("");
        return std::move(result_);
    }

private:
    Camera cameraFor(const SweepPoint& point) const { return {job_.camera.eye, point.pose, job_.camera.size}; }

    void openFolder() {
        out_.emplace(job_.folder);
        // Claim the names now, so that a user's file in the way is reported before the work and not after.
        for (const char* name : {kJsonName, kPageName, kSheetName}) out_->claim(name);
    }

    void scoreAndWrite(Entry& entry, const Image& picture) {
        if (scorer_) entry.score = scorer_->score(cameraFor(entry.point), picture);
        out_->write(entry.image, compare::encodePng(picture));
    }

    void drawGrid() {
        const std::size_t count = job_.points.size();
        for (std::size_t i = 0; i < count; ++i)
            result_.poses.push_back({job_.points[i], fmt::format("poses/{:04}.png", i)});
        if (count <= kMostSheetPoses) thumbnails_.resize(count);

        // Each waiting task holds a picture, so their number is limited.
        const std::size_t mostWaiting = std::clamp(std::thread::hardware_concurrency(), 2U, 8U);
        std::deque<std::future<void>> waiting;
        const auto start = std::chrono::steady_clock::now();
        for (std::size_t i = 0; i < count; ++i) {
            const SweepPoint& point = job_.points[i];
            Image drawn = draw_(cameraFor(point), point.gameTime);
            if (!out_) openFolder();
            waiting.push_back(std::async(std::launch::async, [this, i, picture = std::move(drawn)] {
                scoreAndWrite(result_.poses[i], picture);
                if (!thumbnails_.empty()) thumbnails_[i] = thumbnailOf(picture);
            }));
            for (; waiting.size() > (i + 1 < count ? mostWaiting : 0); waiting.pop_front()) waiting.front().get();
            const std::chrono::duration<double> each = (std::chrono::steady_clock::now() - start) / (i + 1);
            run::showProgress(
                fmt::format("Pose {} of {}, {:.0f} s left", i + 1, count, each.count() * double(count - i - 1)));
        }
    }

    void chooseBest() {
        const std::vector<std::size_t> ranking = result_.ranking();
        result_.best = result_.poses[ranking.front()];
        // The best pose at another time is no rival.
        std::vector<ScoredPose> rivals;
        for (const std::size_t i : ranking) {
            const Entry& entry = result_.poses[i];
            if (rivals.empty() || entry.point.pose != rivals.front().pose)
                rivals.push_back({entry.point.pose, *entry.score});
        }
        result_.doubt = doubtAbout(job_.refine ? refineBest(rivals) : rivals);
    }

    /// Refines the best pose, and returns the search's finalists.
    std::vector<ScoredPose> refineBest(const std::vector<ScoredPose>& ranked) {
        run::showProgress("Refining");
        const GameTime time = result_.best->point.gameTime;
        // A coarse grid can step over the right valley, so its middle and its lesser poses are searched around too.
        const Pose &first = job_.points.front().pose, &last = job_.points.back().pose;
        std::vector<Pose> starts{
            {(first.yaw + last.yaw) / 2, (first.pitch + last.pitch) / 2, (first.fov + last.fov) / 2}};
        std::ranges::transform(ranked, std::back_inserter(starts), &ScoredPose::pose);
        const Refinement found =
            refine(*scorer_, job_.camera.eye, starts, [&](const Camera& camera) { return draw_(camera, time); });

        // A thousandth of a degree is far below a pixel, and the pose that is printed is then the one that is drawn.
        const auto rounded = [](Degrees angle) { return Degrees{files::roundedTo(3, angle.value)}; };
        Entry entry{{{rounded(found.best.yaw), rounded(found.best.pitch), rounded(found.best.fov)}, time},
                    "refined.png"};
        const Image picture = draw_(cameraFor(entry.point), time);
        entry.score = scorer_->score(cameraFor(entry.point), picture);
        if (entry.score < result_.best->score) {
            out_->write(entry.image, compare::encodePng(picture));
            result_.best = entry;
            result_.refined = true;
        }
        return found.finalists;
    }

    /// Why the best pose may be wrong, or empty if there is no doubt. `rivals` are distinct poses, the best first.
    std::string doubtAbout(const std::vector<ScoredPose>& rivals) const {
        const Degrees miss = scorer_->landmarkMiss(job_.camera.eye, result_.best->point.pose);
        if (job_.refine && miss > kLargestFairMiss) {
            return fmt::format("the landmarks miss by {:.2f} degrees at best; check them, and the position",
                               miss.value);
        }
        if (scorer_->structure() && *result_.best->score - miss.value > kUnrelatedScore) {
            return fmt::format("no pose is clearly like the reference; check the position, {}",
                               job_.refine ? "or widen the grid" : "or add --refine");
        }
        if (!scorer_->structure() && scorer_->landmarks().size() == 1) {
            return "one landmark cannot tell the field of view; add another, far from it";
        }
        if (rivals.size() < 2 || rivals[1].score - rivals[0].score >= kClearLead) return {};
        const Pose& next = rivals[1].pose;
        return fmt::format(
            "the best pose is not clearly better than yaw {:.2f}, pitch {:.2f}, fov {:.2f}: they score "
            "{:.3f} and {:.3f}",
            next.yaw.value, next.pitch.value, next.fov.value, rivals[0].score, rivals[1].score);
    }

    void placeReference() {
        if (!job_.reference.image) return;
        if (job_.embedReference) {
            result_.reference = out_->write("references/screenshot.png", compare::encodePng(*job_.reference.image));
        } else {
            // A browser resolves ".." by the address alone, without following links.
            const auto whole = [](const auto& path) { return std::filesystem::absolute(path).lexically_normal(); };
            result_.reference = whole(job_.referenceFile).lexically_relative(whole(job_.folder)).generic_string();
        }
    }

    const Job& job_;
    const DrawAt& draw_;
    std::optional<compare::ReferenceScorer> scorer_;
    std::optional<files::OutputFolder> out_;  ///< Opening empties the folder, so it waits for the first picture.
    Result result_;
    std::vector<Image> thumbnails_;  ///< Empty if the sheet shows only some poses, which are then read back.
};

}  // namespace

Result sweep(const Job& job, const DrawAt& draw) {
    return Sweeper(job, draw).run();
}

}  // namespace skyproof::sweep
