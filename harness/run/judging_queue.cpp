#include "run/judging_queue.hpp"

#include <utility>

namespace skyproof::run {

void JudgingQueue::push(const manifest::Checkpoint& checkpoint, CapturedCheckpoint captured) {
    judgeHeld();
    held_.emplace(&checkpoint, std::move(captured));
    if (!held_->second.arriving.valid()) judgeHeld();
    drainTo(depth_);
}

void JudgingQueue::finish() {
    judgeHeld();
    drainTo(0);
}

void JudgingQueue::judgeHeld() {
    if (!held_) return;
    auto [checkpoint, captured] = *std::exchange(held_, std::nullopt);
    if (captured.arriving.valid()) captured.capture = captured.arriving.get();
    judging_.push_back(std::async(std::launch::async, std::cref(judge_), std::cref(*checkpoint), std::move(captured)));
}

void JudgingQueue::drainTo(std::size_t depth) {
    while (judging_.size() > depth) {
        auto oldest = std::move(judging_.front());
        judging_.pop_front();
        deliver_(oldest.get());
    }
}

}  // namespace skyproof::run
