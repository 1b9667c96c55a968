#include "run/goldens.hpp"

#include <algorithm>
#include <set>
#include <system_error>

#include <skyproof/error.hpp>

#include "assets/fingerprint.hpp"
#include "compare/picture_file.hpp"
#include "files/files.hpp"
#include "report/record.hpp"

namespace skyproof::run {
namespace {

namespace fs = std::filesystem;

/// The folder's entries that have valid checkpoint or device class names, sorted. Empty if the folder is absent.
std::vector<fs::path> entriesOf(const fs::path& folder) {
    std::vector<fs::path> entries;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (manifest::isValidName(entry.path().stem().string())) entries.push_back(entry.path());
    }
    std::ranges::sort(entries);
    return entries;
}

bool isRecordOfClass(const fs::path& file, const std::string& deviceClass) {
    try {
        return file.extension() == ".json" && report::readRecord(file).device.deviceClass == deviceClass;
    } catch (const InputError&) {
        return false;
    }
}

/// Masks and screenshots may be kept among the goldens, and a golden may be a link to another picture there.
std::set<fs::path> picturesUsedBy(const manifest::Manifest& manifest) {
    std::set<fs::path> routes;
    const auto add = [&](const fs::path& file) {
        if (const auto route = file.empty() ? std::nullopt : files::routeWithin(manifest.golden, file))
            routes.insert(*route);
    };
    for (const manifest::Checkpoint& checkpoint : manifest.checkpoints) {
        add(goldenFile(manifest.golden, "", checkpoint.name));
        add(checkpoint.area.mask);
        if (!checkpoint.reference) continue;
        add(checkpoint.reference->image);
        add(checkpoint.reference->area.mask);
    }
    return routes;
}

}  // namespace

fs::path goldenFile(const fs::path& folder, const std::string& deviceClass, const std::string& name) {
    return folder / deviceClass / (name + ".png");
}

fs::path recordBeside(fs::path picture) {
    return picture.replace_extension(".json");
}

std::string hashOf(std::span<const std::byte> content) {
    return serial::hexOf(assets::fingerprint(content));
}

std::string hashOf(const Image& image) {
    return hashOf(std::as_bytes(std::span(image.pixels)));
}

std::string hashOfFile(const fs::path& file) {
    return files::isFile(file) ? hashOf(files::read(file, compare::kMaxPictureFileBytes)) : "";
}

Fingerprint hashOfGoldens(const fs::path& folder, const std::string& deviceClass, const std::string& name) {
    std::string hashes;
    for (const fs::path& picture : {goldenFile(folder, "", name), goldenFile(folder, deviceClass, name)}) {
        hashes += hashOfFile(picture) + ' ' + hashOfFile(recordBeside(picture)) + ' ';
    }
    return assets::fingerprint(std::as_bytes(std::span(hashes)));
}

std::vector<std::string> deviceClassesIn(const fs::path& folder, const std::string& knownClass) {
    std::vector<std::string> classes;
    for (const fs::path& entry : entriesOf(folder)) {
        const std::string name = entry.filename();
        const auto vouches = [&](const fs::path& file) { return isRecordOfClass(file, name); };
        if (name == knownClass || std::ranges::any_of(entriesOf(entry), vouches)) classes.push_back(name);
    }
    return classes;
}

std::vector<report::Orphan> findOrphans(const manifest::Manifest& manifest, const std::string& deviceClass) {
    std::set<std::string> names;
    for (const manifest::Checkpoint& checkpoint : manifest.checkpoints)
        std::ranges::move(checkpoint.goldenNames(), std::inserter(names, names.end()));
    const std::set<fs::path> others = picturesUsedBy(manifest);
    std::vector<std::string> subfolders = deviceClassesIn(manifest.golden, deviceClass);
    subfolders.insert(subfolders.begin(), "");

    std::vector<report::Orphan> orphans;
    for (const std::string& subfolder : subfolders) {
        for (const fs::path& file : entriesOf(manifest.golden / subfolder)) {
            const fs::path route = subfolder / file.filename();
            if (file.extension() != ".png" || names.contains(file.stem()) || others.contains(route)) continue;
            if (files::isFile(file)) orphans.push_back({route, hashOfFile(file)});
        }
    }
    return orphans;
}

}  // namespace skyproof::run
