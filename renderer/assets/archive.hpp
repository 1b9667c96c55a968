#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <vector>

#include "assets/source.hpp"

namespace skyproof::assets {

/// One MPQ archive. A StormLib handle gives bad reads when threads share it, so each reader borrows its own.
class Archive final : public Source {
public:
    /// Throws DataError if the file is not a whole archive.
    explicit Archive(const std::filesystem::path& file);

    Presence find(const AssetName& name, formats::Bytes* content) const override;

private:
    struct Closer {
        void operator()(void* handle) const;
    };
    using Handle = std::unique_ptr<void, Closer>;

    Handle borrow() const;
    void giveBack(Handle handle) const;
    Presence findWith(void* handle, const AssetName& name, formats::Bytes* content) const;

    std::filesystem::path file_;
    mutable std::mutex mutex_;
    mutable std::vector<Handle> idle_;
};

}  // namespace skyproof::assets
