#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <thread>
#include <vector>

#include "store/asset.hpp"

namespace skyproof::streaming {

using store::AssetKey;
using store::AssetPtr;

/// One request for one asset. Owning it is what keeps it wanted: the queue holds only a weak pointer, so after a
/// teleport stale jobs are skipped.
struct Job {
    enum class Stage { Queued, Running, Done };

    explicit Job(AssetKey wanted) : key(std::move(wanted)) {}
    bool done() const { return stage == Stage::Done; }

    const AssetKey key;
    std::atomic<Stage> stage = Stage::Queued;
    AssetPtr asset;  ///< Either this or `error` is set when the job is done.
    std::exception_ptr error;
};

/// Threads that read and decode. They never touch GL. One thread gives them their jobs.
class Workers {
public:
    using Decode = std::function<AssetPtr(const AssetKey&)>;

    /// `decode` must own all that it uses, since a worker that is stuck in it outlives this.
    Workers(int count, Decode decode);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    /// Queues a job behind the others.
    std::shared_ptr<Job> submit(const AssetKey& key);
    /// Moves a job to the front of the queue.
    void hurry(const std::shared_ptr<Job>& job);
    /// Waits for a job. Returns false on timeout.
    bool wait(const Job& job, Milliseconds timeout);
    /// Waits until no job is running. On timeout, returns the key of one that still is.
    std::optional<AssetKey> drain(Milliseconds timeout);

private:
    struct Shared;

    std::shared_ptr<Shared> shared_;
    std::vector<std::jthread> threads_;
};

}  // namespace skyproof::streaming
