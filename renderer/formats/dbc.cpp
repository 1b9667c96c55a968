#include "formats/dbc.hpp"

#include <cmath>

#include <fmt/core.h>

#include "formats/validation.hpp"

namespace skyproof::formats {
namespace {

constexpr std::uint32_t kMaxDbcRecords = 1U << 20U;

struct DbcHeader {
    std::uint32_t records, fields, recordSize, stringBytes;
};

void checkDbcSignature(const Reader& file) {
    const std::string signature = file.slice(0, 4, "signature").string(0);
    if (signature == "WDBC") return;
    if (signature.size() == 4 && (signature.starts_with("WDB") || signature.starts_with("WDC")) &&
        signature[3] >= '1' && signature[3] <= '9') {
        refuseLaterExpansion(file, "a table of the kind " + signature);
    }
    file.fail("not a table: it does not start with WDBC");
}

}  // namespace

float DbcRow::finiteAt(std::size_t field) const {
    const float value = floatAt(field);
    if (!std::isfinite(value)) fail(field, "not a finite number");
    return value;
}

std::string DbcRow::stringAt(std::size_t field) const {
    const std::uint32_t offset = unsignedAt(field);
    if (offset == 0) return {};
    if (offset < strings_.size()) return fileNameAt(strings_, offset);
    repair(field, "its text lies outside the string block", "the text is taken as empty");
    return {};
}

std::string DbcRow::localisedAt(std::size_t field) const {
    for (std::size_t language = 0; language < 16; ++language) {
        if (std::string text = stringAt(field + language); !text.empty()) return text;
    }
    return {};
}

void DbcRow::fail(std::size_t field, std::string_view problem) const {
    fields_.from(field * 4).fail(fmt::format("row {}, field {}: {}", id(), field, problem));
}

void DbcRow::repair(std::size_t field, std::string_view flaw, std::string_view remedy) const {
    salvage(remedy, [&] { fail(field, flaw); });
}

std::vector<DbcRow> parseDbc(const Reader& file, std::uint32_t fieldCount) {
    checkDbcSignature(file);
    Reader body = file.from(4);
    const auto header = body.take(sizeof(DbcHeader), "header").at<DbcHeader>(0);
    if (header.fields != fieldCount || header.recordSize != fieldCount * 4) {
        file.from(8).fail(fmt::format(
            "its rows have {} fields in {} bytes, and 3.3.5a has {} in {}: it is another expansion's table, or damaged",
            header.fields, header.recordSize, fieldCount, fieldCount * 4));
    }
    if (header.records > kMaxDbcRecords) {
        file.from(4).fail(fmt::format("{} rows are more than the limit of {}", header.records, kMaxDbcRecords));
    }
    Reader records = body.take(std::size_t{header.records} * header.recordSize, "block of rows");
    const Reader strings = body.take(header.stringBytes, "string block");

    std::vector<DbcRow> rows;
    rows.reserve(header.records);
    while (records.remaining() > 0) rows.emplace_back(records.take(header.recordSize), strings);
    return rows;
}

}  // namespace skyproof::formats
