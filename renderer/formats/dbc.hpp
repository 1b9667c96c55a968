// DBC: the client's tables.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/reader.hpp"

namespace skyproof::formats {

/// The remedy for a row that cannot be understood.
inline constexpr std::string_view kRowLeftOut = "the row is left out";

/// One record of four-byte fields. It points into the file's bytes, as a Reader does.
class DbcRow {
public:
    DbcRow(const Reader& fields, const Reader& strings) : fields_(fields), strings_(strings) {}

    std::uint32_t id() const { return unsignedAt(0); }
    std::uint32_t unsignedAt(std::size_t field) const { return fields_.at<std::uint32_t>(field * 4); }
    std::int32_t signedAt(std::size_t field) const { return fields_.at<std::int32_t>(field * 4); }
    /// The field as stored. Unused fields hold stale bytes, so it may not be finite.
    float floatAt(std::size_t field) const { return fields_.at<float>(field * 4); }
    /// Throws DataError for an infinity or a NaN.
    float finiteAt(std::size_t field) const;
    std::string stringAt(std::size_t field) const;
    /// The first language that is filled in, of the sixteen that start at `field`.
    std::string localisedAt(std::size_t field) const;

    /// Throws a DataError that names the file, the record and the field.
    [[noreturn]] void fail(std::size_t field, std::string_view problem) const;
    /// Logs a repair to a field, as `Reader::repair` does.
    void repair(std::size_t field, std::string_view flaw, std::string_view remedy) const;
    template <typename ReadPart>
    bool salvage(std::string_view remedy, const ReadPart& readPart) const {
        return fields_.salvage(remedy, readPart);
    }

private:
    Reader fields_, strings_;
};

/// A table's records, in stored order. The file carries no types, so a count of fields other than `fieldCount` is the
/// only sign of another version's table, and is refused as that.
std::vector<DbcRow> parseDbc(const Reader& file, std::uint32_t fieldCount);

}  // namespace skyproof::formats
