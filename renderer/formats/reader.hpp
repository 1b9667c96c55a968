// Bounds-checked reading of little-endian files. Every failure is a DataError that names the file and the offset.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "formats/repair_log.hpp"

namespace skyproof::formats {

static_assert(std::endian::native == std::endian::little, "records are copied straight out of the files");

using Bytes = std::vector<std::byte>;

/// A window on a file, with a cursor. It owns neither the name nor the bytes. Nothing need be aligned.
class Reader {
public:
    /// Without a repair log, a repairable flaw is an error, so that no repair is ever silent.
    Reader(std::string_view file, std::span<const std::byte> bytes, RepairLog* repairs = nullptr)
        : file_(file), bytes_(bytes), repairs_(repairs) {}

    std::string_view file() const { return file_; }
    std::span<const std::byte> bytes() const { return bytes_; }
    std::size_t size() const { return bytes_.size(); }
    std::size_t position() const { return position_; }
    std::size_t remaining() const { return bytes_.size() - position_; }

    /// A part of this window, or all that follows `offset`. `what` names it in the error if it does not fit.
    Reader slice(std::size_t offset, std::size_t length, std::string_view what = "data") const;
    Reader from(std::size_t offset, std::string_view what = "data") const;
    /// Returns the next `length` bytes, and advances the cursor past them.
    Reader take(std::size_t length, std::string_view what = "data");

    template <typename T>
    T read() {
        return take(sizeof(T)).template at<T>(0);
    }

    template <typename T>
    T at(std::size_t offset) const {
        static_assert(std::is_trivially_copyable_v<T>);
        T value;
        std::memcpy(static_cast<void*>(&value), slice(offset, sizeof(T)).bytes_.data(), sizeof(T));
        return value;
    }

    /// Reads `count` records at `offset`. The count is checked against the file before anything is allocated.
    template <typename T>
    std::vector<T> array(std::size_t offset, std::uint32_t count, std::string_view what = "array") const {
        static_assert(std::is_trivially_copyable_v<T>);
        if (count == 0) return {};
        const Reader part = slice(offset, count * sizeof(T), what);
        std::vector<T> values(count);
        std::memcpy(static_cast<void*>(values.data()), part.bytes_.data(), part.size());
        return values;
    }

    /// As many whole records as the window holds.
    template <typename T>
    std::vector<T> all() const {
        return array<T>(0, std::uint32_t(size() / sizeof(T)));
    }

    /// The text from `offset` to the next NUL, or to the window's end.
    std::string string(std::size_t offset) const;

    /// Throws a DataError that places the problem at the cursor.
    [[noreturn]] void fail(std::string_view problem) const;

    /// Logs a flaw at the cursor that the caller works round. `remedy` says how, such as "the batch is left out".
    void repair(std::string_view flaw, std::string_view remedy) const;

    /// Calls `readPart` to read something that is not essential. If it throws DataError, logs the error with the
    /// remedy, and returns false.
    template <typename ReadPart>
    bool salvage(std::string_view remedy, const ReadPart& readPart) const {
        try {
            readPart();
            return true;
        } catch (const DataError& flaw) {
            if (repairs_ == nullptr) throw;
            repairs_->add(flaw, remedy);
            return false;
        }
    }

private:
    DataError errorHere(std::string_view problem) const;

    std::string_view file_;
    std::span<const std::byte> bytes_;
    RepairLog* repairs_;
    std::size_t start_ = 0;  // The window's offset in the file.
    std::size_t position_ = 0;
};

/// One of the tagged blocks that WDT, ADT, WDL and WMO files are made of.
struct Chunk {
    std::string tag;  ///< In reading order, such as "MVER". Files store it reversed.
    Reader payload;
};

/// Reads the chunk at the cursor, and advances past it.
Chunk readChunk(Reader& reader);

}  // namespace skyproof::formats
