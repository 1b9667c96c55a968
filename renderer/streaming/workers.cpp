#include "streaming/workers.hpp"

#include <condition_variable>
#include <deque>
#include <list>
#include <mutex>

#include <pthread.h>

namespace skyproof::streaming {

namespace {

/// A woken batch thread does not push the frame thread off its core. It is only a hint, so failure does not matter.
void yieldToFrameThread() {
    const sched_param unused{};
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &unused);
}

}  // namespace

/// What the threads share.
struct Workers::Desk {
    explicit Desk(Decode decoder) : decode(std::move(decoder)) {}

    void work(const std::stop_token& stop) {
        yieldToFrameThread();
        std::unique_lock lock(mutex);
        while (jobQueued.wait(lock, stop, [&] { return !queue.empty(); }) && !stop.stop_requested()) {
            std::shared_ptr<Job> job = queue.front().lock();
            queue.pop_front();
            if (!job || job->stage != Job::Stage::Queued) continue;
            job->stage = Job::Stage::Running;
            const auto entry = running.insert(running.end(), job->key);

            lock.unlock();
            try {
                job->asset = decode(job->key);
            } catch (...) {
                job->error = std::current_exception();
            }
            job->stage = Job::Stage::Done;
            job.reset();  // If nobody wants the result, it is freed here, outside the lock.
            lock.lock();

            running.erase(entry);
            jobDone.notify_all();
        }
    }

    Decode decode;
    std::mutex mutex;
    std::condition_variable_any jobQueued;
    std::condition_variable jobDone;
    std::deque<std::weak_ptr<Job>> queue;
    std::list<AssetKey> running;
};

Workers::Workers(int count, Decode decode) : desk_(std::make_shared<Desk>(std::move(decode))) {
    threads_.reserve(count);
    for (int i = 0; i < count; ++i) {
        threads_.emplace_back([desk = desk_](const std::stop_token& stop) { desk->work(stop); });
    }
}

Workers::~Workers() {
    constexpr Milliseconds kPatience{3000};
    for (std::jthread& thread : threads_) thread.request_stop();
    if (!drain(kPatience)) return;
    // A read from a dead network disk may never return, and the program must still be able to say so and exit.
    for (std::jthread& thread : threads_) thread.detach();
}

std::shared_ptr<Job> Workers::submit(const AssetKey& key) {
    auto job = std::make_shared<Job>(key);
    const std::scoped_lock lock(desk_->mutex);
    desk_->queue.emplace_back(job);
    desk_->jobQueued.notify_one();
    return job;
}

void Workers::hurry(const std::shared_ptr<Job>& job) {
    // Its old place in the queue is skipped when a worker gets there.
    const std::scoped_lock lock(desk_->mutex);
    if (job->stage == Job::Stage::Queued) desk_->queue.emplace_front(job);
}

bool Workers::wait(const Job& job, Milliseconds timeout) {
    std::unique_lock lock(desk_->mutex);
    return desk_->jobDone.wait_for(lock, timeout, [&] { return job.done(); });
}

std::optional<AssetKey> Workers::drain(Milliseconds timeout) {
    std::unique_lock lock(desk_->mutex);
    if (desk_->jobDone.wait_for(lock, timeout, [&] { return desk_->running.empty(); })) return {};
    return desk_->running.front();
}

}  // namespace skyproof::streaming
