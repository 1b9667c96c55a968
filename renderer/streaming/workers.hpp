#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "streaming/asset.hpp"

namespace skyproof::streaming {

/// One request for one asset. Owning it is what keeps it wanted: the queue holds only a weak pointer, so after a
/// teleport stale jobs are skipped, and a result that comes late has nowhere to land.
struct Job {
    enum class Stage { Queued, Running, Done };

    explicit Job(AssetKey wanted) : key(std::move(wanted)) {}
    bool done() const { return stage == Stage::Done; }

    const AssetKey key;
    std::atomic<Stage> stage = Stage::Queued;
    AssetPtr asset;  ///< One of these two is set when it is done.
    std::exception_ptr error;
};

/// Threads that read and decode. They never touch GL. One thread gives them their jobs.
class Workers {
public:
    using Decode = std::function<AssetPtr(const AssetKey&)>;

    Workers(int count, Decode decode);

    /// Queues a job behind the others.
    std::shared_ptr<Job> submit(const AssetKey& key);
    /// Moves a job to the front of the queue.
    void hurry(const std::shared_ptr<Job>& job);
    /// False if the job is still not done after that long.
    bool wait(const Job& job, Milliseconds timeout);
    /// Waits until no worker is in the middle of a job.
    void drain();

private:
    void work(const std::stop_token& stop);

    Decode decode_;
    std::mutex mutex_;
    std::condition_variable_any jobQueued_;
    std::condition_variable jobDone_;
    std::deque<std::weak_ptr<Job>> queue_;
    int running_ = 0;
    std::vector<std::jthread> threads_;  // Last, so that they are stopped and joined first.
};

}  // namespace skyproof::streaming
