#pragma once

#include <deque>
#include <functional>
#include <future>
#include <optional>

#include "run/judge.hpp"

namespace skyproof::run {

/// Judges checkpoints on other threads while the next are drawn, and hands the results on in the order of drawing.
class JudgingQueue {
public:
    using Deliver = std::function<void(report::Checkpoint)>;

    /// At most `depth` checkpoints are being judged when `push` returns.
    JudgingQueue(Judge judge, std::size_t depth, Deliver deliver)
        : judge_(std::move(judge)), depth_(depth), deliver_(std::move(deliver)) {}

    /// A capture that is still on the GPU is held back until the next has been started.
    void push(const manifest::Checkpoint& checkpoint, CapturedCheckpoint captured);
    /// Waits for all that was pushed. If it throws, one checkpoint is lost, and the others stay queued.
    void finish();
    bool isEmpty() const { return !held_ && judging_.empty(); }

private:
    void judgeHeld();
    void drainTo(std::size_t depth);

    Judge judge_;
    std::size_t depth_;
    Deliver deliver_;
    std::optional<std::pair<const manifest::Checkpoint*, CapturedCheckpoint>> held_;
    std::deque<std::future<report::Checkpoint>> judging_;
};

}  // namespace skyproof::run
