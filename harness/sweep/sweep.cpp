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
#include "sweep/eye_search.hpp"
#include "sweep/landmarks.hpp"
#include "sweep/parallax.hpp"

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
        if (job.eyeReach && !job.refine) throw InputError("--search-position needs --refine");
        if (job.eyeReach && !job.reference.image && job.reference.landmarks.size() < kLandmarksForEye) {
            throw InputError(
                fmt::format("--search-position needs a screenshot, or {} landmarks or more; there are only {}",
                            kLandmarksForEye, job.reference.landmarks.size()));
        }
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
    Camera cameraFor(const Entry& entry) const {
        return {entry.eye.value_or(job_.camera.eye), entry.point.pose, job_.camera.size};
    }

    Capture draw(const Entry& entry, DrawRequest request = {}) const {
        return draw_(cameraFor(entry), entry.point.gameTime, request);
    }

    void openFolder() {
        out_.emplace(job_.folder);
        // Claim the names now, so that a user's file in the way is reported before the work and not after.
        for (const char* name : {kJsonName, kPageName, kSheetName}) out_->claim(name);
    }

    void scoreAndWrite(Entry& entry, const Image& picture) {
        if (scorer_) entry.score = scorer_->score(cameraFor(entry), picture);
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
            Image drawn = draw(result_.poses[i]).image;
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
        result_.doubt = job_.eyeReach ? searchWithEye(rivals) : searchAtEye(rivals);
    }

    /// Refines the best pose if the job asks for that, and returns the doubt about it.
    std::string searchAtEye(std::vector<ScoredPose> rivals) {
        if (job_.refine) {
            run::showProgress("Refining");
            Refinement found = refine(*scorer_, job_.camera.eye, startsFrom(rivals), drawAtBestTime());
            offer(found.best, std::nullopt, /*isSure=*/false);
            rivals = std::move(found.finalists);
        }
        if (!bestCapture_ && scorer_->structure()) bestCapture_ = draw(*result_.best, {.depth = true});
        if (const auto off = parallaxOf(*scorer_, cameraFor(*result_.best), bestCapture_.value_or(Capture{}))) {
            return fmt::format(
                "the difference that is left looks like parallax: the reference seems to be from about {:.1f} yards "
                "away, so the pose may be wrong too; add {}--search-position {:.0f}",
                off->value, job_.refine ? "" : "--refine ", std::max(kUsualReach, *off * 1.5).value);
        }
        return doubtAbout(rivals);
    }

    /// Refines the best pose and moves its eye, and returns the doubt about them.
    std::string searchWithEye(const std::vector<ScoredPose>& ranked) {
        run::showProgress("Searching for the position");
        const FoundEye found = searchEye(*scorer_, {job_.camera.eye, *job_.eyeReach}, ranked.front().pose,
                                         startsFrom(ranked), drawAtBestTime());
        result_.givenEye = job_.camera.eye;
        result_.best->eye = job_.camera.eye;
        offer(found.pose, found.eye, /*isSure=*/found.doubt.empty());
        return found.doubt.empty() ? doubtAbout({}) : found.doubt;
    }

    /// A coarse grid can step over the right valley, so its middle and its lesser poses are searched around too.
    std::vector<Pose> startsFrom(const std::vector<ScoredPose>& ranked) const {
        const Pose &first = job_.points.front().pose, &last = job_.points.back().pose;
        std::vector<Pose> starts{
            {(first.yaw + last.yaw) / 2, (first.pitch + last.pitch) / 2, (first.fov + last.fov) / 2}};
        std::ranges::transform(ranked, std::back_inserter(starts), &ScoredPose::pose);
        return starts;
    }

    Draw drawAtBestTime() const {
        return [this, time = result_.best->point.gameTime](const Camera& camera, DrawRequest request) {
            return draw_(camera, time, request);
        };
    }

    /// Draws what a search found, and makes it the best if the search is sure of it or it beats the grid.
    void offer(const Pose& pose, std::optional<WorldPoint> eye, bool isSure) {
        // A thousandth of a degree or a yard is far below a pixel, and what is printed is then what is drawn.
        const auto rounded = [](double value) { return files::roundedTo(3, value); };
        if (eye) eye = {rounded(eye->x), rounded(eye->y), rounded(eye->z)};
        const Pose printed{{rounded(pose.yaw.value)}, {rounded(pose.pitch.value)}, {rounded(pose.fov.value)}};
        Entry entry{.point = {printed, result_.best->point.gameTime}, .image = "refined.png", .eye = eye};
        Capture drawn = draw(entry, {.depth = true});
        entry.score = scorer_->score(cameraFor(entry), drawn.image);
        if (!isSure && entry.score >= result_.best->score) return;
        out_->write(entry.image, compare::encodePng(drawn.image));
        result_.best = entry;
        result_.refined = true;
        bestCapture_ = std::move(drawn);
    }

    /// Why the best pose may be wrong, or empty if there is no doubt. `rivals` are distinct poses, the best first.
    std::string doubtAbout(const std::vector<ScoredPose>& rivals) const {
        const Degrees miss = scorer_->landmarkMiss(cameraFor(*result_.best).eye, result_.best->point.pose);
        if (job_.refine && miss > kLargestFairMiss) {
            return fmt::format("the landmarks miss by {:.2f} degrees at best; check them, and the position",
                               miss.value);
        }
        if (scorer_->structure() && *result_.best->score - miss.value > kUnrelatedScore) {
            const char* remedy = job_.eyeReach ? "or widen the grid"
                                 : job_.refine ? "add --search-position, or widen the grid"
                                               : "or add --refine";
            return fmt::format("no pose is clearly like the reference; check the position, {}", remedy);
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
    std::optional<Capture> bestCapture_;  ///< The best pose's picture and depth, if they are at hand.
    std::vector<Image> thumbnails_;       ///< Empty if the sheet shows only some poses, which are then read back.
};

}  // namespace

Result sweep(const Job& job, const DrawAt& draw) {
    return Sweeper(job, draw).run();
}

}  // namespace skyproof::sweep
