#include "formats/repair_log.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace skyproof::formats {

void RepairLog::add(const DataError& flaw, std::string_view remedy) {
    const auto alike = std::ranges::find_if(
        entries_, [&](const Entry& entry) { return entry.remedy == remedy && entry.file == flaw.file(); });
    if (alike != entries_.end()) {
        ++alike->count;
    } else {
        entries_.push_back({flaw.file(), flaw.problem(), std::string(remedy)});
    }
}

void RepairLog::forget(std::string_view file) {
    std::erase_if(entries_, [&](const Entry& entry) { return entry.file == file; });
}

std::vector<Problem> RepairLog::problems() const {
    std::vector<Problem> problems;
    problems.reserve(entries_.size());
    for (const auto& [file, firstFlaw, remedy, count] : entries_) {
        const std::string others = count > 1 ? fmt::format(" ({} times in this file)", count) : "";
        problems.push_back({Problem::Kind::Repaired, file, fmt::format("{}; {}{}", firstFlaw, remedy, others)});
    }
    return problems;
}

}  // namespace skyproof::formats
