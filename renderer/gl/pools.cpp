#include "gl/pools.hpp"

#include <map>
#include <numeric>

namespace skyproof::gl {

using store::BufferPart;
using store::Part;
using store::TexturePart;
using store::TextureShape;
using streaming::Location;
using streaming::PageId;
using streaming::Slice;

namespace {

constexpr std::size_t kPageBytes = std::size_t{8} << 20;
constexpr std::size_t kMostTexturesInPage = 64;

struct GlFormat {
    GLenum stored, channels, type;
};

GlFormat glFormatOf(const TextureShape& shape) {
    if (shape.format == store::TexelFormat::Bgra4) return {GL_RGBA4, GL_BGRA, GL_UNSIGNED_SHORT_4_4_4_4_REV};
    return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
}

/// The space that a part needs in a page, in the page's units.
struct PageRequest {
    std::optional<TextureShape> shape;
    std::size_t length = 0, unitsPerElement = 1, alignment = 1;
};

std::size_t startOfBlock(std::size_t offset) {
    return offset - offset % Buffer::kBlockBytes;
}

PageRequest requestOf(const Part& part) {
    if (const auto* texture = std::get_if<TexturePart>(&part)) {
        return {texture->shape, std::size_t(texture->shape.layers)};
    }
    const auto& buffer = std::get<BufferPart>(part);
    return {std::nullopt, startOfBlock(buffer.bytes.size() + Buffer::kBlockBytes - 1), buffer.stride,
            std::lcm(buffer.stride, Buffer::kBlockBytes)};
}

std::size_t layerBytes(const TextureShape& shape) {
    std::size_t texels = 0;
    for (int level = 0; level < shape.levels; ++level) texels += shape.sizeAt(level).area();
    return texels * shape.texelBytes();
}

/// Decodes a slice of a DXT level a few rows at a time, so that the texels never leave the processor's cache.
void uploadDxtRows(const Texture& texture, const TexturePart& part, int layer, Slice slice) {
    constexpr std::size_t kBytesAtOnce = std::size_t{256} << 10;

    resetUnpacking();
    const int width = part.shape.sizeAt(slice.level).width;
    const std::size_t rowBytes = part.shape.rowBytes(slice.level);
    const int first = int(slice.offset / rowBytes), end = int((slice.offset + slice.size) / rowBytes);
    const int step = std::max(4, int(kBytesAtOnce / rowBytes) / 4 * 4);
    std::vector<formats::Rgba8> texels(std::size_t(width) * std::size_t(std::min(step, end - first / 4 * 4)));
    for (int top = first / 4 * 4; top < end; top += step) {
        const int from = std::max(top, first), to = std::min(top + step, end);
        formats::decodeDxt(part.dxt, {width, to - top},
                           part.levels[slice.level].subspan(formats::dxtBytes(part.dxt, {width, top})), texels);
        glTextureSubImage3D(texture.name(), slice.level, 0, from, layer, width, to - from, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                            &texels[std::size_t(from - top) * std::size_t(width)]);
    }
}

/// Uploads a slice of texture rows. It may start and end within a layer, so it takes up to three sub-image calls.
void uploadRows(const Texture& texture, const TexturePart& part, int firstLayer, Slice slice) {
    if (slice.level < part.dxtLevels) return uploadDxtRows(texture, part, firstLayer, slice);
    resetUnpacking();

    const GlFormat format = glFormatOf(part.shape);
    const auto [width, height] = part.shape.sizeAt(slice.level);
    const std::size_t rowBytes = part.shape.rowBytes(slice.level);
    const int end = int((slice.offset + slice.size) / rowBytes);
    for (int row = int(slice.offset / rowBytes); row < end;) {
        const int y = row % height, rows = std::min(height - y, end - row);
        const int layers = rows == height ? (end - row) / height : 1;
        glTextureSubImage3D(texture.name(), slice.level, 0, y, firstLayer + row / height, width, rows, layers,
                            format.channels, format.type, &part.levels[slice.level][row * rowBytes]);
        row += rows * layers;
    }
}

}  // namespace

Location GpuPools::allocate(const Part& part) {
    const PageRequest request = requestOf(part);
    if (request.length == 0) return {};
    for (std::size_t i = 0;; ++i) {
        if (i == pages_.size()) grow(request.shape, request.length);
        if (pages_[i].shape != request.shape) continue;
        if (const auto start = pages_[i].units.allocate(request.length, request.alignment)) {
            return {PageId(i + 1), std::uint32_t(*start / request.unitsPerElement)};
        }
    }
}

void GpuPools::upload(const Part& part, Location location, Slice slice) {
    if (const auto* data = std::get_if<BufferPart>(&part)) {
        // A block that a slice ends within is left to the next slice.
        const std::size_t from = startOfBlock(slice.offset), end = slice.offset + slice.size;
        const std::size_t to = end == data->bytes.size() ? end : startOfBlock(end);
        buffer(location.page).write(location.first * data->stride + from, data->bytes.subspan(from, to - from));
    } else {
        uploadRows(texture(location.page), std::get<TexturePart>(part), int(location.first), slice);
    }
}

void GpuPools::release(const Part& part, Location location) {
    if (location.page == PageId::None) return;
    const PageRequest request = requestOf(part);
    pages_.at(std::size_t(location.page) - 1).units.release(location.first * request.unitsPerElement, request.length);
}

void GpuPools::reserve(const TextureShape& shape, std::size_t count) {
    reserveUnits(shape, count * shape.layers);
}
void GpuPools::reserveBuffers(std::size_t bytes) {
    reserveUnits(std::nullopt, bytes);
}

void GpuPools::reserveUnits(const Shape& shape, std::size_t units) {
    while (roomFor(shape) < units) grow(shape, shape ? shape->layers : 1);
}

void GpuPools::grow(const Shape& shape, std::size_t leastUnits) {
    addPage(shape,
            std::max(leastUnits, shape ? std::min(kPageBytes / layerBytes(*shape), kMostTexturesInPage) : kPageBytes));
}

void GpuPools::addPage(const Shape& shape, std::size_t units) {
    const auto start = std::chrono::steady_clock::now();
    const auto makePage = [&]() -> Page {
        if (shape)
            return {Texture(glFormatOf(*shape).stored, shape->size, shape->levels, int(units)), shape,
                    layerBytes(*shape), streaming::RangeAllocator(units)};
        Buffer storage;
        storage.allocate(units);
        return {std::move(storage), shape, 1, streaming::RangeAllocator(units)};
    };
    Page page = makePage();
    throwOnError();  // A page that got no storage must not be used.
    pages_.push_back(std::move(page));
    growthTime_ += std::chrono::steady_clock::now() - start;
}

std::size_t GpuPools::roomFor(const Shape& shape) const {
    std::size_t room = 0;
    for (const Page& each : pages_) room += each.shape == shape ? each.units.capacity() - each.units.used() : 0;
    return room;
}

void GpuPools::expect(std::span<const Part* const> parts) {
    constexpr std::size_t kLargestPageBytes = std::size_t{128} << 20, kMostLayers = 256;

    std::map<TextureShape, std::size_t> counts;
    std::size_t bufferBytes = 0;
    for (const Part* part : parts) {
        const auto* texture = std::get_if<TexturePart>(part);
        if (texture == nullptr) {
            const PageRequest request = requestOf(*part);
            bufferBytes += request.length + request.alignment;
        } else if (texture->shape.layers == 1) {
            ++counts[texture->shape];
        }
    }
    if (roomFor({}) < bufferBytes) addPage({}, startOfBlock(bufferBytes + Buffer::kBlockBytes));
    for (const auto& [shape, count] : counts) {
        const std::size_t most = std::clamp<std::size_t>(kLargestPageBytes / layerBytes(shape), 1, kMostLayers);
        while (roomFor(shape) < count) addPage(shape, std::min(count - roomFor(shape), most));
    }
}

std::size_t GpuPools::usedBytes() const {
    std::size_t bytes = 0;
    for (const Page& each : pages_) bytes += each.units.used() * each.unitBytes;
    return bytes;
}

std::size_t GpuPools::allocatedBytes() const {
    std::size_t bytes = 0;
    for (const Page& each : pages_) bytes += each.units.capacity() * each.unitBytes;
    return bytes;
}

}  // namespace skyproof::gl
