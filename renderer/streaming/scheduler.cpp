#include "streaming/scheduler.hpp"

#include <limits>
#include <ranges>
#include <set>

#include "assets/timeout.hpp"

namespace skyproof::streaming {

using Stopwatch = std::chrono::steady_clock;

/// What is left of one frame's budget.
class Scheduler::Allowance {
public:
    Allowance(const Budget& budget, Pacing pacing) : budget_(budget), pacing_(pacing) {}

    static Allowance unlimited() { return {{std::numeric_limits<std::size_t>::max()}, Pacing::Lockstep}; }

    static Allowance puttingOff() {
        Allowance allowance = unlimited();
        allowance.putsOffUploads = true;
        return allowance;
    }

    bool mayWait() const { return pacing_ == Pacing::Lockstep; }
    bool mayAttach() const { return !budget_.attachesPerFrame || spent.attaches < *budget_.attachesPerFrame; }

    /// The size of the next slice. Every frame gets a first one, so that no time limit can starve the stream.
    std::size_t sliceBytes() const {
        const std::size_t left = budget_.uploadBytesPerFrame - spent.uploadBytes;
        if (pacing_ == Pacing::Lockstep || !budget_.timePerFrame) return left;
        const bool late = spent.uploadBytes > 0 && Stopwatch::now() - start_ >= *budget_.timePerFrame;
        return late ? 0 : std::min(left, kBytesBetweenClockReadings);
    }

    BudgetSpent spent;
    bool putsOffUploads = false;

private:
    static constexpr std::size_t kBytesBetweenClockReadings = std::size_t{256} << 10;

    Budget budget_;
    Pacing pacing_;
    Stopwatch::time_point start_ = Stopwatch::now();
};

Scheduler::Scheduler(Uploader& gpu, const store::AssetStore& store, const Options& options)
    : gpu_(gpu),
      loadTimeout_(options.loadTimeout),
      store_(store),
      workers_(options.workers, std::bind_front(&store::AssetStore::getUntimed, store)) {}

void Scheduler::beginFrame() {
    consultedEarlier_.insert(consultedEarlier_.end(), consulted_.begin(), consulted_.end());
    consulted_.clear();
    consultingTime_ = {};
}

AssetPtr Scheduler::consult(const AssetKey& key, Pacing pacing) {
    Node& node = *consulted_.emplace_back(&hold(key));
    Allowance allowance({}, pacing);
    if (node.second.job && !receive(node, allowance)) return nullptr;
    consultingTime_ += allowance.spent.waitTime;
    if (!node.second.resident.asset) std::rethrow_exception(node.second.error);
    return node.second.resident.asset;
}

void Scheduler::want(const Roots& roots) {
    if (roots != roots_) replaceRoots(roots);
    for (Node* node : std::exchange(consultedEarlier_, {})) release(*node);
}

void Scheduler::replaceRoots(const Roots& roots) {
    // Hold the new roots before releasing the old, so that assets in both sets stay resident.
    const std::vector<Node*> before = std::exchange(held_, {});
    for (const AssetKey& key : roots.required) held_.push_back(&hold(key));
    for (const AssetKey& key : roots.prefetched) held_.push_back(&hold(key));
    for (const AssetKey& key : roots.kept) {
        if (entries_.contains(key)) held_.push_back(&hold(key));
    }
    for (Node* node : before) release(*node);
    roots_ = roots;
    firstUnfinished_ = 0;
}

BudgetSpent Scheduler::spend(const Budget& budget, Pacing pacing) {
    return bringRoots(roots_.required.size() + roots_.prefetched.size(), {budget, pacing});
}

void Scheduler::finishRequired() {
    uploadTheRest();
    bringRoots(roots_.required.size(), Allowance::unlimited());
}

void Scheduler::decodeRequired() {
    bringRoots(roots_.required.size(), Allowance::puttingOff());
}

bool Scheduler::decodeThrough(const AssetKey& root) {
    const auto earlier = std::size_t(std::ranges::find(roots_.required, root) - roots_.required.begin());
    bringRoots(std::min(earlier + 1, roots_.required.size()), Allowance::puttingOff());
    return std::ranges::any_of(held_, [](const Node* node) { return node->second.job && !node->second.job->done(); });
}

bool Scheduler::uploadDrawn() {
    return upload(partsPutOff(/*onlyDrawn=*/true));
}

void Scheduler::uploadTheRest() {
    upload(partsPutOff(/*onlyDrawn=*/false));
    anyPutOff_ = false;
}

void Scheduler::makeRoom() {
    bringRoots(roots_.required.size() + roots_.prefetched.size(), Allowance::puttingOff());
    gpu_.expect(partsPutOff(/*onlyDrawn=*/false).parts);
    unload();
}

Scheduler::PutOff Scheduler::partsPutOff(bool onlyDrawn) {
    PutOff found;
    if (!anyPutOff_) return found;
    for (auto& [key, entry] : entries_) {
        Resident& resident = entry.resident;
        for (std::size_t i = 0; i < resident.isDrawn.size(); ++i) {
            const store::Part& part = resident.asset->parts[i];
            if (resident.parts[i].page != PageId::None || levelBytes(part, 0) == 0 ||
                (onlyDrawn && !resident.isDrawn[i]))
                continue;
            found.parts.push_back(&part);
            found.locations.push_back(&resident.parts[i]);
        }
    }
    return found;
}

bool Scheduler::upload(const PutOff& putOff) {
    gpu_.expect(putOff.parts);
    for (std::size_t i = 0; i < putOff.parts.size(); ++i) {
        const store::Part& part = *putOff.parts[i];
        const Location location = *putOff.locations[i] = gpu_.allocate(part);
        for (int level = 0; level < levelCount(part); ++level)
            gpu_.upload(part, location, {level, 0, levelBytes(part, level)});
    }
    return !putOff.parts.empty();
}

void Scheduler::unload() {
    beginFrame();
    want({});
    if (const std::optional stuck = workers_.drain(loadTimeout_)) giveUpOn(*stuck);
}

void Scheduler::giveUpOn(const AssetKey& key) const {
    assets::giveUp(loadTimeout_, store::fileOf(key));
}

BudgetSpent Scheduler::bringRoots(std::size_t count, Allowance allowance) {
    for (; firstUnfinished_ < count && bring(*held_[firstUnfinished_], allowance); ++firstUnfinished_) {
        if (firstUnfinished_ >= roots_.required.size()) continue;
        const Entry& root = held_[firstUnfinished_]->second;
        if (root.error) std::rethrow_exception(root.error);
        if (root.damage != nullptr && !roots_.allowsDamage) throw DataError(root.damage->file, root.damage->message);
    }
    return allowance.spent;
}

/// Works on making a node resident. Returns false if the allowance runs out; the next call resumes from there.
bool Scheduler::bring(Node& node, Allowance& allowance) {
    Entry& entry = node.second;
    if (entry.job && !receive(node, allowance)) return false;
    if (entry.finished()) return true;

    if (entry.needs.empty()) holdNeeds(entry);
    while (entry.resident.needs.size() < entry.needs.size()) {
        Node& need = *entry.needs[entry.resident.needs.size()];
        if (!bring(need, allowance)) return false;
        entry.error = need.second.error;
        if (entry.error) return true;
        if (entry.damage == nullptr) entry.damage = need.second.damage;
        entry.resident.needs.push_back(&need.second.resident);
    }
    if (allowance.putsOffUploads && entry.resident.parts.empty()) {
        entry.resident.parts.resize(entry.resident.asset->parts.size());
        entry.resident.isDrawn.resize(entry.resident.parts.size());
        anyPutOff_ = true;
    } else if (!uploadParts(entry, allowance) || !allowance.mayAttach()) {
        return false;
    }
    ++allowance.spent.attaches;
    entry.attached = true;
    return true;
}

bool Scheduler::receive(Node& node, Allowance& allowance) {
    auto& [key, entry] = node;
    if (!entry.job->done()) {
        workers_.hurry(entry.job);
        const auto start = Stopwatch::now();
        if (!entry.awaitedSince) entry.awaitedSince = start;
        if (!allowance.mayWait() && start - *entry.awaitedSince < loadTimeout_) return false;
        if (!allowance.mayWait() || !workers_.wait(*entry.job, loadTimeout_)) giveUpOn(key);
        allowance.spent.waitTime += Stopwatch::now() - start;
    }
    const std::shared_ptr job = std::exchange(entry.job, nullptr);
    entry.resident.asset = job->asset;
    entry.error = job->error;
    return true;
}

void Scheduler::holdNeeds(Entry& entry) {
    entry.damage = entry.resident.asset->damage();
    for (const AssetKey& key : entry.resident.asset->needs) entry.needs.push_back(&hold(key));
    // Dependencies go before any later root. Hurrying them in reverse leaves them queued in file order.
    for (const Node* need : std::views::reverse(entry.needs)) {
        if (const auto& job = need->second.job) workers_.hurry(job);
    }
}

bool Scheduler::uploadParts(Entry& entry, Allowance& allowance) {
    const std::vector<store::Part>& parts = entry.resident.asset->parts;
    for (; entry.part < parts.size(); ++entry.part, entry.next = {}) {
        const store::Part& part = parts[entry.part];
        if (entry.resident.parts.size() == entry.part) entry.resident.parts.push_back(gpu_.allocate(part));
        const auto* texture = std::get_if<store::TexturePart>(&part);
        for (Slice& slice = entry.next; slice.level < levelCount(part); slice = {.level = slice.level + 1}) {
            const std::size_t grain = texture != nullptr ? texture->shape.rowBytes(slice.level) : 1;
            for (const std::size_t end = levelBytes(part, slice.level); slice.offset < end;
                 slice.offset += slice.size) {
                slice.size = std::min(end - slice.offset, allowance.sliceBytes() / grain * grain);
                if (slice.size == 0) return false;
                gpu_.upload(part, entry.resident.parts.back(), slice);
                allowance.spent.uploadBytes += slice.size;
            }
        }
    }
    return true;
}

Scheduler::Node& Scheduler::hold(const AssetKey& key) {
    Node& node = *entries_.try_emplace(key).first;
    Entry& entry = node.second;
    if (entry.users++ == 0) {
        entry.resident.asset = store_.tryGet(key);
        ++(entry.resident.asset ? cacheHits_ : cacheMisses_);
        if (!entry.resident.asset) entry.job = workers_.submit(key);
    }
    return node;
}

void Scheduler::release(Node& node) {
    auto& [key, entry] = node;
    if (--entry.users > 0) return;
    const Resident& resident = entry.resident;
    for (std::size_t i = 0; i < resident.parts.size(); ++i) gpu_.release(resident.asset->parts[i], resident.parts[i]);
    const std::vector<Node*> needs = std::move(entry.needs);
    entries_.erase(entries_.find(key));
    for (Node* need : needs) release(*need);
}

const Resident* Scheduler::find(const AssetKey& key) const {
    const auto found = entries_.find(key);
    return found != entries_.end() && found->second.attached ? &found->second.resident : nullptr;
}

int Scheduler::pendingRoots() const {
    const std::span fetched =
        std::span(held_).first(roots_.required.size() + roots_.prefetched.size()).subspan(firstUnfinished_);
    return int(std::ranges::count_if(fetched, [](const Node* node) { return !node->second.finished(); }));
}

std::vector<Problem> Scheduler::problems() const {
    std::vector<Problem> problems;
    std::set<const Node*> seen;
    for (std::vector<Node*> open(held_.begin(), held_.begin() + std::ssize(roots_.required)); !open.empty();) {
        const Node* node = open.back();
        open.pop_back();
        const Entry& entry = node->second;
        if (!entry.resident.asset || !seen.insert(node).second) continue;
        std::ranges::copy(entry.resident.asset->problems, std::back_inserter(problems));
        open.insert(open.end(), entry.needs.begin(), entry.needs.end());
    }
    return problems;
}

void Scheduler::describe(Metrics& metrics) const {
    for (const auto& [key, entry] : entries_) {
        metrics.queuedJobs += int(entry.job && !entry.job->done());
        metrics.residentAssets += int(entry.attached);
    }
    metrics.pendingUploads = pendingRoots();
    const store::AssetStore::Usage usage = store_.usage();
    metrics.cacheBytes = usage.cachedBytes;
    metrics.cacheCapacityBytes = usage.capacityBytes;
    metrics.cacheHits = cacheHits_;
    metrics.cacheMisses = cacheMisses_;
}

}  // namespace skyproof::streaming
