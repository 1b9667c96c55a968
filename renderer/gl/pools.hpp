#pragma once

#include <deque>
#include <optional>
#include <variant>

#include "gl/objects.hpp"
#include "streaming/range_allocator.hpp"
#include "streaming/uploader.hpp"

namespace skyproof::gl {

/// The GPU memory of streamed assets: a few large buffers, and array textures of one shape each. Creating a GL object
/// cannot be spread over frames but filling one can, and assets that share a page can share a draw.
class GpuPools final : public streaming::Uploader {
public:
    void expect(std::span<const store::Part* const> parts) override;
    streaming::Location allocate(const store::Part& part) override;
    void upload(const store::Part& part, streaming::Location location, streaming::Slice slice) override;
    void release(const store::Part& part, streaming::Location location) override;

    /// Grows the pools to fit `count` more textures of a shape, or `bytes` more of buffer data.
    void reserve(const store::TextureShape& shape, std::size_t count);
    void reserveBuffers(std::size_t bytes);

    /// Frees every page after the first `pageCount`. The freed pages must be empty.
    void shrinkTo(std::size_t pageCount) {
        while (pages_.size() > pageCount) pages_.pop_back();
    }
    std::size_t pageCount() const { return pages_.size(); }

    const Buffer& buffer(streaming::PageId id) const { return std::get<Buffer>(page(id).object); }
    const Texture& texture(streaming::PageId id) const { return std::get<Texture>(page(id).object); }

    std::size_t usedBytes() const;
    std::size_t allocatedBytes() const;
    /// The total time spent allocating pages.
    Milliseconds growthTime() const { return growthTime_; }

private:
    using Shape = std::optional<store::TextureShape>;  // None for a buffer.

    struct Page {
        std::variant<Buffer, Texture> object;
        Shape shape;
        std::size_t unitBytes;  // A unit is a byte of a buffer, or a layer of a texture with its mip levels.
        streaming::RangeAllocator units;
    };

    const Page& page(streaming::PageId id) const { return pages_.at(std::size_t(id) - 1); }
    std::size_t roomFor(const Shape& shape) const;
    void grow(const Shape& shape, std::size_t leastUnits);
    void addPage(const Shape& shape, std::size_t units);
    void reserveUnits(const Shape& shape, std::size_t units);

    std::deque<Page> pages_;
    Milliseconds growthTime_{};
};

}  // namespace skyproof::gl
