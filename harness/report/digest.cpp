#include "report/digest.hpp"

#include <algorithm>

namespace skyproof::report {

std::string suiteNameOf(const Report& report) {
    return std::filesystem::path(report.manifest).stem().string();
}

std::size_t countOf(const Report& report, Status status) {
    return std::size_t(std::ranges::count(report.checkpoints, status, &Checkpoint::status));
}

std::vector<const Checkpoint*> failuresFirst(const Report& report) {
    std::vector<const Checkpoint*> ordered;
    for (const Status status : {Status::Error, Status::Fail, Status::New, Status::Pass}) {
        for (const Checkpoint& checkpoint : report.checkpoints) {
            if (checkpoint.status == status) ordered.push_back(&checkpoint);
        }
    }
    return ordered;
}

bool awaitsApproval(const Checkpoint& checkpoint) {
    const bool pictureFailed = checkpoint.status == Status::Fail && checkpoint.diff && !checkpoint.diff->pass;
    return pictureFailed || checkpoint.status == Status::New;
}

std::string headlineOf(const Checkpoint& checkpoint) {
    if (checkpoint.status == Status::Pass) return {};
    if (awaitsApproval(checkpoint) && !checkpoint.causes.empty()) return checkpoint.causes.front().sentence;
    if (!checkpoint.messages.empty()) return checkpoint.messages.front();
    return checkpoint.status == Status::New ? "there is no golden yet" : "it did not pass";
}

}  // namespace skyproof::report
