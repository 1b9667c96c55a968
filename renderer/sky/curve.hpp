// Interpolation of values that are keyed by the hour.
#pragma once

#include <algorithm>
#include <iterator>

#include <skyproof/sky.hpp>

namespace skyproof::sky {

template <typename Value>
Value lerp(const Value& from, const Value& to, double share) {
    if constexpr (requires { typename Value::value_type; }) {
        return from + (to - from) * typename Value::value_type(share);
    } else {
        return Value(from + (to - from) * share);
    }
}

/// The two keys on either side of an hour, and how far it is from the first to the second.
template <typename Value>
struct KeySpan {
    Value from{}, to{};
    double share = 0;
};

/// The span that holds `hour`, wrapping at midnight. With no keys, both of its values are zero.
template <typename Value>
KeySpan<Value> spanAt(const Gradient<Value>& keys, Hour hour) {
    if (keys.empty()) return {};
    const auto next = std::ranges::upper_bound(keys, hour, {}, &GradientKey<Value>::hour);
    const GradientKey<Value>& from = next == keys.begin() ? keys.back() : *std::prev(next);
    const GradientKey<Value>& to = next == keys.end() ? keys.front() : *next;
    const Hour start = from.hour - Hour{next == keys.begin() ? 24.0 : 0.0};
    const Hour end = to.hour + Hour{next == keys.end() ? 24.0 : 0.0};
    return {from.value, to.value, end > start ? (hour - start) / (end - start) : 0};
}

template <typename Value>
Value valueAt(const Gradient<Value>& keys, Hour hour) {
    const auto [from, to, share] = spanAt(keys, hour);
    return lerp(from, to, share);
}

}  // namespace skyproof::sky
