#include "run/approve.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <skyproof/error.hpp>

#include "compare/picture_file.hpp"
#include "files/files.hpp"
#include "files/text.hpp"
#include "manifest/load.hpp"
#include "report/digest.hpp"
#include "report/record.hpp"
#include "run/console.hpp"
#include "run/goldens.hpp"
#include "run/run_folder.hpp"

namespace skyproof::run {
namespace {

namespace fs = std::filesystem;
using report::Status;

bool namesFolder(const fs::path& manifestFile, const fs::path& folder) try {
    return files::routeWithin(manifest::load(manifestFile, {.data = {manifest::kDemoWorld}}).golden, folder) == ".";
} catch (const InputError&) {
    return false;
}

/// The checkout that has the run's manifest: the working folder, or else the folder that the run was made in.
std::optional<fs::path> checkoutOf(const report::Report& report) {
    for (const fs::path& base : {fs::path(), fs::path(report.workingFolder)}) {
        if (files::isFile(base / report.manifest)) return base;
    }
    return std::nullopt;
}

class Approval {
public:
    explicit Approval(const ApproveOptions& options) : options_(options), report_(readRun(options.runFolder)) {
        const auto checkout = checkoutOf(report_);
        folder_ = options.golden ? *options.golden : comparedFolder(checkout);
        elsewhere_ = !checkout || files::routeWithin(*checkout / report_.goldenFolder, folder_) != ".";
        if (options.prune && (report_.filtered || report_.shard || report_.status == report::RunStatus::Incomplete)) {
            throw InputError("--prune needs a whole run, and this one was filtered, a shard, or interrupted");
        }
        if (options.forDevice && options.shared) throw InputError("give --for-device or --shared, but not both");
        deviceClasses_ = deviceClassesIn(folder_, report_.device.deviceClass);
    }

    bool carryOut() && {
        if (!options_.dryRun) {
            for (const fs::path& folder : {folder_, folder_ / report_.device.deviceClass})
                files::removeAbandonedParts(folder);
        }
        for (const report::Checkpoint* picture : chosen()) attempt(picture->name, [&] { take(*picture); });
        if (options_.prune) {
            for (const report::Orphan& orphan : report_.orphans) attempt(orphan.file, [&] { prune(orphan); });
        }
        nameChangedPasses();
        if (changes_ == 0 && !refused_) print("Nothing to approve.\n");
        return !refused_;
    }

private:
    /// The golden folder that the run compared with. A run folder is untrusted, so its report alone cannot direct
    /// writes outside the working folder.
    fs::path comparedFolder(const std::optional<fs::path>& checkout) const {
        if (!checkout) {
            throw InputError(fmt::format(
                "{}: its manifest, {}, is not here; approve from the root of the checkout, or give --golden",
                options_.runFolder.string(), report_.manifest));
        }
        fs::path folder = *checkout / report_.goldenFolder;
        if (files::routeWithin(".", folder) || namesFolder(*checkout / report_.manifest, folder)) return folder;
        throw InputError(
            fmt::format("{}: it compared with {}, which is outside the working folder and is not the "
                        "manifest's; to write there, name it with --golden",
                        options_.runFolder.string(), folder.string()));
    }

    /// Whether to write the device class's golden instead of the shared one. By default, the golden that the run
    /// compared with is replaced.
    bool isForDevice(const report::Checkpoint& checkpoint) const {
        if (options_.forDevice || options_.shared) return options_.forDevice;
        return !checkpoint.deviceGoldenHash.empty() &&
               (!elsewhere_ || files::isFile(goldenFile(folder_, report_.device.deviceClass, checkpoint.name)));
    }

    void nameChangedPasses() const {
        if (options_.all || !options_.names.empty()) return;
        for (const report::Checkpoint& checkpoint : report_.checkpoints) {
            if (!passesChanged(checkpoint) || checkpoint.status == Status::Error) continue;
            print("left {}: it is within its limits, but has changed: {}; name it to approve it\n", checkpoint.name,
                  checkpoint.causes.empty() ? "its pixels differ" : checkpoint.causes.front().sentence);
        }
    }

    /// The checkpoints and the keyframes whose pictures to take. A flight's name stands for its keyframes too.
    std::vector<const report::Checkpoint*> chosen() const {
        std::set<std::string> wanted, found;
        for (const std::string& name : options_.names) wanted.insert(files::lowerCase(name));
        std::vector<const report::Checkpoint*> chosen;
        for (const report::Checkpoint& checkpoint : report_.checkpoints) {
            const auto consider = [&](const report::Checkpoint& picture) {
                const bool isNamed = wanted.contains(files::lowerCase(picture.name)) ||
                                     wanted.contains(files::lowerCase(checkpoint.name));
                const bool isDue = options_.all || picture.status == Status::Error || pictureAwaitsApproval(picture);
                if (wanted.empty() ? isDue : isNamed) chosen.push_back(&picture);
                found.insert(files::lowerCase(picture.name));
            };
            consider(checkpoint);
            std::ranges::for_each(checkpoint.keyframes, consider);
        }
        for (const std::string& name : options_.names) {
            if (!found.contains(files::lowerCase(name)))
                throw InputError(fmt::format(R"({} has no checkpoint "{}")", options_.runFolder.string(), name));
        }
        return chosen;
    }

    /// Runs `work` and reports any InputError, so that one refusal does not stop the other approvals.
    void attempt(const std::string& subject, const auto& work) {
        try {
            work();
        } catch (const InputError& error) {
            note(fmt::format("refused {}: {}", subject, error.what()));
            refused_ = true;
        }
    }

    bool hasOnlyTheCause(const report::Checkpoint& checkpoint) const {
        const auto fits = [&](const report::Cause& cause) { return cause.layer == options_.onlyCause; };
        return !checkpoint.causes.empty() && std::ranges::all_of(checkpoint.causes, fits);
    }

    void take(const report::Checkpoint& checkpoint) {
        if (checkpoint.status == Status::Error) {
            throw InputError("it had an error" +
                             (checkpoint.messages.empty() ? "" : ": " + checkpoint.messages.front()));
        }
        if (options_.onlyCause && !hasOnlyTheCause(checkpoint)) {
            print("left {}: its change is not in the {} layer alone\n", checkpoint.name, nameOf(*options_.onlyCause));
            return;
        }
        if (const auto size = checkpoint.wantedSize) {
            throw InputError(
                fmt::format(R"(its picture is not {}x{}; capture it at that size, or change the checkpoint's "size")",
                            size->width, size->height));
        }
        const auto capture = files::within(options_.runFolder, checkpoint.capture);
        const auto recordFile = files::within(options_.runFolder, checkpoint.record);
        const files::Bytes picture = files::read(capture, compare::kMaxPictureFileBytes);
        if (report::readRecord(recordFile).pixelHash != hashOf(compare::decodePicture(picture, capture.string()))) {
            throw InputError(capture.string() + " is not the picture that the run made");
        }

        const bool forDevice = isForDevice(checkpoint);
        const auto target = goldenFile(folder_, forDevice ? report_.device.deviceClass : "", checkpoint.name);
        const std::string present = hashOfFile(target);
        // Approving twice, or again after a kill, finds the capture already in place.
        if (present != hashOf(picture))
            checkUntouched(target, forDevice ? checkpoint.deviceGoldenHash : checkpoint.goldenHash, present);
        const std::string record = options_.message.empty() ? files::readText(recordFile, compare::kMaxPictureFileBytes)
                                                            : report::recordWithMessage(recordFile, options_.message);
        if (!options_.dryRun) store(target, picture, std::as_bytes(std::span(record)));
        announce(present.empty() ? "add" : "replace", present.empty() ? "added" : "replaced", target);
        if (!forDevice && present != hashOf(picture)) nameStaleGoldens(checkpoint.name);
    }

    /// Throws if the golden has changed since the run. `seen` is its hash at the time of the run.
    void checkUntouched(const fs::path& target, const std::string& seen, const std::string& present) const {
        if (present != seen && !(present.empty() && elsewhere_)) {
            throw InputError(fmt::format("{} has changed since the run; run again", target.string()));
        }
        // A JSON file that stands alone is replaced only if it is a record.
        if (present.empty() && files::isFile(recordBeside(target))) report::readRecord(recordBeside(target));
    }

    /// Stages both the picture and the record before replacing either. A kill between the two commits leaves a record
    /// that does not match its picture, which `run` notices.
    static void store(const fs::path& target, const files::Bytes& picture, std::span<const std::byte> record) {
        files::StagedFile stagedPicture(target, picture, files::Durability::Power);
        files::StagedFile stagedRecord(recordBeside(target), record, files::Durability::Power);
        stagedPicture.commit();
        stagedRecord.commit();
    }

    void nameStaleGoldens(const std::string& name) const {
        for (const std::string& deviceClass : deviceClasses_) {
            const auto own = goldenFile(folder_, deviceClass, name);
            if (!files::isFile(own)) continue;
            print("stale: {} still wins on {}; approve a run from there, or delete it\n", own.string(), deviceClass);
        }
    }

    /// Whether a JSON file is a golden's record, and not a user's file that shares the picture's name.
    static bool isRecord(const fs::path& file) try {
        report::readRecord(file);
        return true;
    } catch (const InputError&) {
        return false;
    }

    void prune(const report::Orphan& orphan) {
        files::within(folder_, orphan.file);
        const auto file = folder_ / orphan.file;  // If it is a link, the link goes and its target stays.
        const std::string present = hashOfFile(file);
        if (present.empty()) return;
        if (file.extension() != ".png" || present != orphan.hash) throw InputError("it has changed since the run");
        if (!options_.dryRun) {
            files::remove(file);
            if (isRecord(recordBeside(file))) files::remove(recordBeside(file));
        }
        announce("delete", "deleted", file);
    }

    void announce(std::string_view verb, std::string_view done, const fs::path& file) {
        print("{}{} {}\n", options_.dryRun ? "would " : "", options_.dryRun ? verb : done, file.string());
        ++changes_;
    }

    const ApproveOptions& options_;
    report::Report report_;
    fs::path folder_;
    bool elsewhere_ = false;  ///< True if `folder_` is not the golden folder that the run compared with.
    std::vector<std::string> deviceClasses_;
    int changes_ = 0;
    bool refused_ = false;
};

}  // namespace

bool approve(const ApproveOptions& options) {
    return Approval(options).carryOut();
}

}  // namespace skyproof::run
