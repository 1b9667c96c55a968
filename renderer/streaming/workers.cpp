#include "streaming/workers.hpp"

#include <pthread.h>

namespace skyproof::streaming {

namespace {

/// A woken batch thread does not push the frame thread off its core. It is only a hint, so failure does not matter.
void yieldToFrameThread() {
    const sched_param unused{};
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &unused);
}

}  // namespace

Workers::Workers(int count, Decode decode) : decode_(std::move(decode)) {
    threads_.reserve(count);
    for (int i = 0; i < count; ++i) threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

std::shared_ptr<Job> Workers::submit(const AssetKey& key) {
    auto job = std::make_shared<Job>(key);
    const std::scoped_lock lock(mutex_);
    queue_.emplace_back(job);
    jobQueued_.notify_one();
    return job;
}

void Workers::hurry(const std::shared_ptr<Job>& job) {
    // Its old place in the queue is skipped when a worker gets there.
    const std::scoped_lock lock(mutex_);
    if (job->stage == Job::Stage::Queued) queue_.emplace_front(job);
}

bool Workers::wait(const Job& job, Milliseconds timeout) {
    std::unique_lock lock(mutex_);
    return jobDone_.wait_for(lock, timeout, [&] { return job.done(); });
}

void Workers::drain() {
    std::unique_lock lock(mutex_);
    jobDone_.wait(lock, [&] { return running_ == 0; });
}

void Workers::work(const std::stop_token& stop) {
    yieldToFrameThread();
    std::unique_lock lock(mutex_);
    while (jobQueued_.wait(lock, stop, [&] { return !queue_.empty(); }) && !stop.stop_requested()) {
        std::shared_ptr<Job> job = queue_.front().lock();
        queue_.pop_front();
        if (!job || job->stage != Job::Stage::Queued) continue;
        job->stage = Job::Stage::Running;
        ++running_;

        lock.unlock();
        try {
            job->asset = decode_(job->key);
        } catch (...) {
            job->error = std::current_exception();
        }
        job->stage = Job::Stage::Done;
        job.reset();  // If nobody wants the result, it is freed here, outside the lock.
        lock.lock();

        --running_;
        jobDone_.notify_all();
    }
}

}  // namespace skyproof::streaming
