#include "run/judging_queue.hpp"

#include <utility>

namespace skyproof::run {

void JudgingQueue::push(std::size_t index, CapturedCheckpoint captured) {
    judgeHeld();
    held_.emplace(index, std::move(captured));
    if (!held_->second.arriving.valid()) judgeHeld();
    drainTo(depth_);
}

void JudgingQueue::finish() {
    judgeHeld();
    drainTo(0);
}

void JudgingQueue::deliverRest() {
    for (auto& [index, result] : std::exchange(judged_, {})) deliver_(std::move(result));
}

void JudgingQueue::judgeHeld() {
    if (!held_) return;
    auto [index, captured] = *std::exchange(held_, std::nullopt);
    if (captured.arriving.valid()) captured.capture = captured.arriving.get();
    judging_.emplace_back(
        index, std::async(std::launch::async, std::cref(judge_), std::cref(*checkpoints_[index]), std::move(captured)));
}

void JudgingQueue::drainTo(std::size_t depth) {
    while (judging_.size() > depth) {
        auto [index, result] = std::move(judging_.front());
        judging_.pop_front();
        judged_.emplace(index, result.get());
        while (judged_.contains(delivered_)) deliver_(std::move(judged_.extract(delivered_++).mapped()));
    }
}

}  // namespace skyproof::run
