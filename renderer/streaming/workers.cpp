#include "streaming/workers.hpp"

#include <condition_variable>
#include <deque>
#include <list>
#include <mutex>

#include <pthread.h>

namespace skyproof::streaming {

namespace {

/// Under SCHED_BATCH, a waking worker does not preempt the frame thread. It is only a hint, so failure is ignored.
void yieldToFrameThread() {
    const sched_param unused{};
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &unused);
}

}  // namespace

/// The job queue and its lock. Each thread co-owns it, since a stuck one may outlive the Workers.
struct Workers::Shared {
    explicit Shared(Decode decoder) : decode(std::move(decoder)) {}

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

Workers::Workers(int count, Decode decode) : shared_(std::make_shared<Shared>(std::move(decode))) {
    threads_.reserve(count);
    for (int i = 0; i < count; ++i) {
        threads_.emplace_back([shared = shared_](const std::stop_token& stop) { shared->work(stop); });
    }
}

Workers::~Workers() {
    constexpr Milliseconds kDrainTimeout{3000};
    for (std::jthread& thread : threads_) thread.request_stop();
    if (!drain(kDrainTimeout)) return;
    // A read from a dead network disk may never return, and the program must still be able to say so and exit.
    for (std::jthread& thread : threads_) thread.detach();
}

std::shared_ptr<Job> Workers::submit(const AssetKey& key) {
    auto job = std::make_shared<Job>(key);
    const std::scoped_lock lock(shared_->mutex);
    shared_->queue.emplace_back(job);
    shared_->jobQueued.notify_one();
    return job;
}

void Workers::hurry(const std::shared_ptr<Job>& job) {
    // Its old place in the queue is skipped when a worker gets there.
    const std::scoped_lock lock(shared_->mutex);
    if (job->stage == Job::Stage::Queued) shared_->queue.emplace_front(job);
}

bool Workers::wait(const Job& job, Milliseconds timeout) {
    std::unique_lock lock(shared_->mutex);
    return shared_->jobDone.wait_for(lock, timeout, [&] { return job.done(); });
}

std::optional<AssetKey> Workers::drain(Milliseconds timeout) {
    std::unique_lock lock(shared_->mutex);
    if (shared_->jobDone.wait_for(lock, timeout, [&] { return shared_->running.empty(); })) return {};
    return shared_->running.front();
}

}  // namespace skyproof::streaming
