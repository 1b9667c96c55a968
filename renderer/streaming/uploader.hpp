// Where the parts of assets lie on the GPU, described without GL.
#pragma once

#include <span>

#include "store/part.hpp"

namespace skyproof::streaming {

/// One of the buffers or array textures that the pools are made of.
enum class PageId : std::uint32_t { None };

/// Where a part lies on the GPU. It depends on what was loaded before, so it must never decide an order.
struct Location {
    PageId page = PageId::None;  ///< None for an empty part, or one whose upload is put off.
    std::uint32_t first = 0;     ///< The part's first vertex, index or layer in that page.
};

/// A run of a part's bytes. In a texture it is whole rows of one level.
struct Slice {
    int level = 0;
    std::size_t offset = 0, size = 0;
};

/// The GPU's memory, as the scheduler sees it.
class Uploader {
public:
    virtual ~Uploader() = default;

    /// Says that all of these are about to be allocated, so that room can be made to measure.
    virtual void expect(std::span<const store::Part* const> /*parts*/) {}

    virtual Location allocate(const store::Part& part) = 0;
    virtual void upload(const store::Part& part, Location location, Slice slice) = 0;
    virtual void release(const store::Part& part, Location location) = 0;
};

}  // namespace skyproof::streaming
