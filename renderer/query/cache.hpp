#pragma once

#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>

namespace skyproof::query {

/// The few things that were used last, by name. Any thread may ask.
template <typename Value>
class Cache {
public:
    using Pointer = std::shared_ptr<const Value>;

    explicit Cache(std::size_t capacity) : capacity_(capacity) {}

    /// `load` gives a std::optional<Value>. An absent value is remembered too, and comes back as null.
    template <typename Load>
    Pointer get(const std::string& name, Load load) {
        // Loading holds the lock, so threads that want the same thing read it once.
        const std::scoped_lock lock(mutex_);
        if (const auto loan = loans_.find(name); loan != loans_.end()) {
            if (Pointer value = loan->second.lock()) return value;
        }
        if (const auto known = places_.find(name); known != places_.end()) {
            entries_.splice(entries_.begin(), entries_, known->second);
        } else {
            std::optional<Value> value = load();
            entries_.emplace_front(name, value ? std::make_shared<const Value>(std::move(*value)) : nullptr);
            places_.emplace(name, entries_.begin());
        }
        if (entries_.size() > capacity_) {
            places_.erase(entries_.back().first);
            entries_.pop_back();
        }
        return entries_.front().second;
    }

    /// Answers with a value that someone else has loaded, for as long as they keep it.
    void lend(const std::string& name, const Pointer& value) {
        const std::scoped_lock lock(mutex_);
        std::erase_if(loans_, [](const auto& loan) { return loan.second.expired(); });
        loans_[name] = value;
    }

    void clear() {
        const std::scoped_lock lock(mutex_);
        loans_.clear();
        places_.clear();
        entries_.clear();
    }

private:
    using Entry = std::pair<std::string, Pointer>;

    std::size_t capacity_;
    std::mutex mutex_;
    std::list<Entry> entries_;  // The most recent first.
    std::unordered_map<std::string, typename std::list<Entry>::iterator> places_;
    std::unordered_map<std::string, std::weak_ptr<const Value>> loans_;
};

}  // namespace skyproof::query
