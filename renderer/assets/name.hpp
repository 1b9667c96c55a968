#pragma once

#include <compare>
#include <string>
#include <string_view>

namespace skyproof::assets {

/// A game file's name. Comparison ignores letter case and the direction of slashes.
class AssetName {
public:
    AssetName() = default;
    explicit AssetName(std::string_view spelling) : spelling_(spelling), key_(spelling) {
        for (char& c : key_) c = c == '\\' ? '/' : c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
    }

    /// The name as it was given, for messages.
    const std::string& spelling() const { return spelling_; }
    /// The name in lower case, with forward slashes.
    const std::string& key() const { return key_; }
    bool empty() const { return key_.empty(); }
    /// A companion file's name: this one, with `ending` in place of its extension.
    AssetName withEnding(std::string_view ending) const {
        const std::size_t dot = key_.find_last_of("./");
        return AssetName(spelling_.substr(0, dot < key_.size() && key_[dot] == '.' ? dot : key_.size()).append(ending));
    }

    friend bool operator==(const AssetName& a, const AssetName& b) { return a.key_ == b.key_; }
    friend auto operator<=>(const AssetName& a, const AssetName& b) { return a.key_ <=> b.key_; }

private:
    std::string spelling_, key_;
};

}  // namespace skyproof::assets
