#include "assets/loader.hpp"

#include <map>
#include <tuple>

#include <fmt/format.h>

#include "assets/fingerprint.hpp"

namespace skyproof::assets {

std::optional<formats::Reader> Loader::open(const AssetName& name, Need need) {
    if (std::optional file = files_.read(name)) return keep(name, std::move(*file));
    if (need == Need::Required)
        problems_.push_back({Problem::Kind::Missing, name.spelling(), "the data lacks this file"});
    return std::nullopt;
}

std::vector<formats::Reader> Loader::openAll(const AssetName& name) {
    std::vector<formats::Reader> readers;
    for (File& file : files_.readAll(name)) readers.push_back(keep(name, std::move(file)));
    return readers;
}

formats::Reader Loader::keep(const AssetName& name, File file) {
    if (!file.hiddenCopy.empty()) {
        problems_.push_back({Problem::Kind::Shadowed, name.spelling(),
                             fmt::format("it is read from {}, which hides the different loose copy {}; rebuild the "
                                         "archive, or move it out of that folder",
                                         file.place.string(), file.hiddenCopy.string())});
    }
    const OpenFile& kept = open_.emplace_back(OpenFile{name, std::move(file.bytes)});
    return {kept.name.spelling(), kept.bytes, &repairs_};
}

void Loader::noteDamage(const DataError& error) {
    repairs_.forget(error.file());
    problems_.push_back({Problem::Kind::Damaged, error.file(), error.problem()});
}

Fingerprint Loader::content() const {
    Fingerprint content{};
    for (const OpenFile& file : open_) content = fingerprint(file.bytes, content);
    return content;
}

std::vector<AssetName> Loader::opened() const {
    std::vector<AssetName> names;
    names.reserve(open_.size());
    for (const OpenFile& file : open_) names.push_back(file.name);
    return names;
}

std::vector<Problem> Loader::problems() const {
    std::vector<Problem> all = repairs_.problems();
    all.insert(all.begin(), problems_.begin(), problems_.end());
    return all;
}

void sortProblems(std::vector<Problem>& problems) {
    std::map<std::tuple<Problem::Kind, AssetName, std::string>, Problem> sorted;
    for (const Problem& problem : problems)
        sorted.try_emplace({problem.kind, AssetName(problem.file), problem.message}, problem);
    problems.clear();
    for (auto& entry : sorted) problems.push_back(std::move(entry.second));
}

std::vector<std::string> filesWith(Problem::Kind kind, const std::vector<Problem>& problems) {
    std::vector<std::string> files;
    for (const Problem& problem : problems) {
        if (problem.kind == kind) files.push_back(problem.file);
    }
    return files;
}

}  // namespace skyproof::assets
