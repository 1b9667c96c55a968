#pragma once

#include <deque>
#include <functional>
#include <future>
#include <map>
#include <optional>

#include "run/choice.hpp"
#include "run/judge.hpp"

namespace skyproof::run {

/// Judges checkpoints on other threads while the next are drawn. Whatever order they are drawn in, it hands the results
/// on in the order of `checkpoints`.
class JudgingQueue {
public:
    using Deliver = std::function<void(report::Checkpoint)>;

    /// At most `depth` checkpoints are being judged when `push` returns.
    JudgingQueue(const Checkpoints& checkpoints, Judge judge, std::size_t depth, Deliver deliver)
        : checkpoints_(checkpoints), judge_(std::move(judge)), depth_(depth), deliver_(std::move(deliver)) {}

    /// A capture that is still on the GPU is held back until the next has been started.
    void push(std::size_t index, CapturedCheckpoint captured);
    /// Waits for all that was pushed.
    void finish();
    /// After a run has stopped early, hands on the results that were waiting for an earlier checkpoint's.
    void deliverRest();

private:
    void judgeHeld();
    void drainTo(std::size_t depth);

    const Checkpoints& checkpoints_;
    Judge judge_;
    std::size_t depth_;
    Deliver deliver_;
    std::optional<std::pair<std::size_t, CapturedCheckpoint>> held_;
    std::deque<std::pair<std::size_t, std::future<report::Checkpoint>>> judging_;
    std::map<std::size_t, report::Checkpoint> judged_;
    std::size_t delivered_ = 0;
};

}  // namespace skyproof::run
