// Encodings that no real file at hand uses, and damage of every kind.
#include "support/terrain.hpp"

#include <functional>
#include <limits>
#include <random>

#include <gmock/gmock.h>

#include <skyproof/error.hpp>

#include "formats/blp.hpp"
#include "formats/coverage.hpp"
#include "formats/map_file.hpp"
#include "formats/tables.hpp"
#include "formats/wdl.hpp"
#include "support/objects.hpp"

namespace skyproof::formats {
namespace {

using demo::u16;
using demo::u32;
using demo::u8;
using demo::Writer;
using testing::ElementsAre;
using testing::HasSubstr;

Reader readerOn(const Bytes& bytes) {
    return {"Some File.ext", bytes};
}

/// Each level has the same bytes.
Bytes blpFile(std::array<u8, 3> encodingAlphaAndKind, Size size, int levels, const Writer& level) {
    std::array<u32, 16> offsets{}, sizes{};
    std::fill_n(offsets.begin(), levels, 1172);
    std::fill_n(sizes.begin(), levels, level.size());
    return Writer::of(std::string_view("BLP2"), 1, encodingAlphaAndKind, u8{1}, size, offsets, sizes,
                      std::array<u32, 256>{}, level)
        .bytes();
}

/// Has every part that a tile can have.
demo::Tile busyTile() {
    demo::Tile tile = test::tileWithGround({31, 33}, [](double x, double y) { return x - y; });
    tile.textures.emplace_back("Rock.blp");
    demo::PaintLayer rock{1, demo::PaintLayer::kUnlit};
    for (std::size_t i = 0; i < rock.alpha.size(); ++i) rock.alpha[i] = u8(17 * (i % 64 < 40 ? i / 64 % 16 : i % 16));
    for (std::size_t chunk = 0; chunk < kChunksPerTile; chunk += 3) {
        tile.chunks[chunk].layers.push_back(rock);
        tile.chunks[chunk].shadow[62] = std::uint64_t{1} << 62U;
        tile.pools[chunk] = {test::levelPool(LiquidTypeId::Water, 7, 0x3C00), test::levelPool(LiquidTypeId::Magma, 9)};
    }
    tile.doodads = {
        {.model = "Oak.mdx", .id = UniqueId{5}, .position = {-600, 300, 1}, .bounds = {{0, 0, 0}, {1, 1, 1}}}};
    tile.buildings = tile.doodads;
    return tile;
}

Adt parsedAs(demo::TileFormat format) {
    static const demo::Tile tile = busyTile();
    return parseAdt(readerOn(demo::encodeAdt(tile, format)),
                    format.weighted() ? TerrainBlend::Weighted : TerrainBlend::Painted);
}

TEST(RunLengthAlpha, RepeatsAndCopies) {
    Writer stored;
    for (int row = 0; row < 64; ++row) stored.put(std::to_array<u8>({0x83, 0x10, 0x02, 0xAA, 0xBB, 0xBB, 0x00}));
    const Coverage alpha = decodeRunLengthAlpha(readerOn(stored.bytes()));
    EXPECT_THAT(Coverage(alpha.end() - 64, alpha.end() - 58), ElementsAre(0x10, 0x10, 0x10, 0xAA, 0xBB, 0));
    EXPECT_EQ(std::ranges::count(alpha, 0), 59 * 64);
}

TEST(RunLengthAlpha, DiscardsAnExcessAndRefusesAShortfall) {
    Writer stored;
    for (int run = 0; run < 32; ++run) stored.put(u8{0xFF}, u8{9});
    EXPECT_THROW(decodeRunLengthAlpha(readerOn(stored.bytes())), DataError);
    stored.put(u8{0xFF}, u8{9});
    EXPECT_EQ(decodeRunLengthAlpha(readerOn(stored.bytes())), Coverage(4096, 9));
}

TEST(RunLengthAlpha, GivesUpOnEmptyRuns) {
    Writer stored;
    stored.put(std::array<u8, 20'000>{});
    for (int run = 0; run < 33; ++run) stored.put(u8{0xFF}, u8{9});
    EXPECT_THROW(decodeRunLengthAlpha(readerOn(stored.bytes())), DataError);
}

TEST(Tiles, GiveTheSameAlphaInEveryEncoding) {
    const demo::AlphaMap written = busyTile().chunks[0].layers[1].alpha;
    for (const auto encoding :
         {demo::AlphaEncoding::Nibbles, demo::AlphaEncoding::EightBit, demo::AlphaEncoding::RunLength}) {
        const TerrainLayer layer = parsedAs({encoding}).chunks[0].layers.at(1);
        EXPECT_EQ(layer.alpha, Coverage(written.begin(), written.end()));
        EXPECT_TRUE(layer.isUnlit());
    }
}

TEST(Tiles, OfTheOldestFormRepeatTheirLastRowAndColumn) {
    const TerrainChunk old = parsedAs({demo::AlphaEncoding::ShortNibbles}).chunks[0];
    EXPECT_EQ(old.layers.at(1).alpha[63], 62 % 16 * 17);
    EXPECT_EQ(old.layers.at(1).alpha[63 * 64], 62 % 16 * 17);
    EXPECT_EQ(std::ranges::count(old.shadow, 255), 4);
    EXPECT_EQ(std::ranges::count(parsedAs({}).chunks[0].shadow, 255), 1);
}

TEST(Tiles, GiveTheSameLiquidsInBothForms) {
    for (const bool isOld : {false, true}) {
        const std::vector patches = parsedAs({.oldLiquids = isOld}).chunks[0].liquids;
        ASSERT_EQ(patches.size(), 2);
        const LiquidPatch &water = patches[0], &magma = patches[1];
        EXPECT_EQ(std::count(water.wet.begin(), water.wet.end(), true), 4);
        EXPECT_TRUE(water.isWet(1 - water.firstRow, 2 - water.firstColumn));
        EXPECT_EQ(std::tuple(water.type, water.heights[0], water.depths[0]), std::tuple(LiquidTypeId::Water, 7, 51));
        EXPECT_EQ(std::tuple(magma.type, magma.heights[0], magma.texCoords.size()),
                  std::tuple(LiquidTypeId::Magma, 9, 81));
    }
}

TEST(Textures, Dxt1HasAHoleOnlyWhenItHasAlpha) {
    const Writer block = Writer::of(u16{0x001F}, u16{0xF800}, u32{0b11'10'01'00});
    EXPECT_THAT(parseBlp(readerOn(blpFile({2, 1, 0}, {4, 1}, 1, block))).levels.at(0).pixels,
                ElementsAre(Rgba8{0, 0, 255, 255}, Rgba8{255, 0, 0, 255}, Rgba8{127, 0, 127, 255}, Rgba8{}));
    EXPECT_EQ(parseBlp(readerOn(blpFile({2, 0, 0}, {4, 1}, 1, block))).levels.at(0).at(3, 0), (Rgba8{0, 0, 0, 255}));
}

TEST(Textures, ANarrowOneThatIsStoredShortKeepsItsColourAtEveryLevel) {
    constexpr Rgba8 kWhite{255, 255, 255, 255};
    const Bytes file = blpFile({2, 0, 0}, {16, 2}, 16, Writer::of(u16{0xFFFF}, u16{0}, 0));
    RepairLog repairs;
    const Texture texture = parseBlp({"thin.blp", file, &repairs});
    ASSERT_EQ(texture.levels.size(), 1) << "the short levels are left to be rebuilt from this one";
    EXPECT_THAT(texture.levels[0].pixels, testing::Each(kWhite));
    EXPECT_EQ(repairs.problems().size(), 2);
}

TEST(Textures, StopAtOneTexel) {
    const Texture texture = parseBlp(readerOn(blpFile({2, 0, 0}, {4, 2}, 16, Writer::of(u16{0xFFFF}, u16{0}, 0))));
    ASSERT_EQ(texture.levels.size(), 3);
    EXPECT_EQ(texture.levels[2].size, (Size{1, 1}));
}

struct Specimen {
    std::string kind;
    Bytes bytes;
    std::function<void(const Reader&)> parse;
    std::size_t optionalTail = 0;  ///< A file is whole without this many of its last bytes.
};

const std::vector<Specimen>& specimens() {
    static const std::vector<Specimen> all = [] {
        const demo::Tile tile = busyTile();
        const std::array keys{tile.key};
        const auto adt = [](TerrainBlend blend) { return [=](const Reader& file) { parseAdt(file, blend); }; };
        const Writer texels = Writer::of(std::array<u32, 64>{1, 2, 3});
        return std::vector<Specimen>{
            {"adt", demo::encodeAdt(tile, {}), adt(TerrainBlend::Painted)},
            {"old adt", demo::encodeAdt(tile, {demo::AlphaEncoding::RunLength, true}), adt(TerrainBlend::Weighted)},
            {"wdt", demo::encodeWdt(keys, {}), parseWdt, 8},
            {"building wdt", demo::encodeWdt(tile.buildings[0]), parseWdt},
            {"wdl", demo::encodeWdl(keys, [](glm::vec2 at) { return at.x; }), parseWdl, 40},
            {"maps", demo::Table(66).row(1).text(1, "Isle").text(5, "The Isle").encode(), parseMapTable},
            {"liquids", demo::Table(45).row(1).text(15, "water.%d.blp").encode(), parseLiquidTable},
            {"palette", blpFile({1, 4, 8}, {8, 8}, 4, texels), parseBlp},
            {"dxt", blpFile({2, 8, 7}, {8, 8}, 4, texels), parseBlp},
            {"raw", blpFile({3, 8, 2}, {8, 8}, 4, texels), parseBlp},
        };
    }();
    return all;
}

const Specimen& specimen(std::string_view kind) {
    return *std::ranges::find(specimens(), kind, &Specimen::kind);
}

/// Empty if the bytes are accepted. The reader has no log, so a flaw that could be repaired is a complaint too. Any
/// exception but a DataError fails the test.
std::string complaintAbout(const Specimen& original, std::span<const std::byte> bytes) {
    try {
        original.parse(Reader("Some File.ext", bytes));
    } catch (const DataError& error) {
        EXPECT_THAT(error.what(), testing::StartsWith("Some File.ext: at byte "));
        return error.what();
    }
    return "";
}

TEST(DamagedTerrainFiles, AreRefusedWhereverTheyAreCut) {
    for (const Specimen& whole : specimens()) {
        SCOPED_TRACE(whole.kind);
        EXPECT_EQ(complaintAbout(whole, whole.bytes), "");
        const std::size_t needed = whole.bytes.size() - whole.optionalTail;
        // Every byte near the two ends, and ever fewer towards the middle.
        for (std::size_t size = 0; size < needed; size += 1 + std::min(size, needed - size) / 16) {
            // A copy of the exact size lets a sanitizer see any read past the cut.
            EXPECT_NE(complaintAbout(whole, Bytes(whole.bytes.begin(), whole.bytes.begin() + size)), "") << size;
        }
    }
}

TEST(DamagedTerrainFiles, ThatAreCutShortAreNeverTakenForRepairedOnes) {
    for (const char* kind : {"adt", "old adt", "wdt", "building wdt", "wdl", "maps", "liquids"}) {
        const Specimen& whole = specimen(kind);
        const std::size_t needed = whole.bytes.size() - whole.optionalTail;
        for (std::size_t size = 0; size < needed; size += 1 + std::min(size, needed - size) / 4) {
            RepairLog repairs;
            EXPECT_THROW(whole.parse(Reader("cut", std::span(whole.bytes).first(size), &repairs)), DataError)
                << kind << " at " << size;
        }
    }
}

/// Counts, offsets and indices lie just after the tags.
std::vector<std::size_t> tagOffsets(const Bytes& bytes) {
    std::vector<std::size_t> offsets{0};
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    for (const char* tag : {"NICM", "DIMM", "FDDM", "FDOM", "O2HM", "KNCM", "YLCM", "QLCM", "FOAM", "ERAM"}) {
        const std::size_t offset = text.find(tag);
        if (offset == std::string_view::npos) continue;
        offsets.push_back(offset);
        if (tag == std::string_view("O2HM")) offsets.push_back(offset + kChunksPerTile * 12);
    }
    return offsets;
}

TEST(DamagedTerrainFiles, NeverDoWorseThanBeRefused) {
    constexpr auto kWords =
        std::to_array<u32>({0, 1, 5, 9, 255, 0x2000, 0xFFFF, 0x7FC00000, 0x7F7FFFFF, 0x80000000, ~0U, ~7U});
    std::mt19937 random(335);
    for (const Specimen& whole : specimens()) {
        SCOPED_TRACE(whole.kind);
        const std::vector tags = tagOffsets(whole.bytes);
        int refused = 0;
        for (int round = 0; round < 500; ++round) {
            const std::size_t offset =
                std::min(tags[random() % tags.size()] + random() % 36 * 4, whole.bytes.size() - 4);
            const u32 word = random() % 4 == 0 ? u32(random()) : kWords[random() % kWords.size()];
            refused += int(!complaintAbout(whole, test::patched(whole.bytes, offset, word)).empty());
        }
        EXPECT_GT(refused, 25);
    }
}

template <typename Value>
std::string complaintWith(std::string_view kind, std::size_t offset, const Value& value) {
    return complaintAbout(specimen(kind), test::patched(specimen(kind).bytes, offset, value));
}

TEST(DamagedTerrainFiles, SayWhatIsWrong) {
    const std::size_t chunk = readerOn(specimen("adt").bytes).at<u32>(92) + 8;
    EXPECT_THAT(complaintWith("adt", chunk + 0x0C, 5), HasSubstr("5 layers"));
    EXPECT_THAT(complaintWith("adt", chunk + 0x14, 4), HasSubstr("expected the chunk MCVT"));
    EXPECT_THAT(complaintWith("adt", chunk + 0x70, std::numeric_limits<float>::quiet_NaN()), HasSubstr("height"));
    EXPECT_THAT(complaintAbout(specimen("old adt"), specimen("adt").bytes), HasSubstr("the WDT's flag"));
    EXPECT_THAT(complaintWith("dxt", 12, Size{8193, 8}), HasSubstr("8192"));
    EXPECT_THAT(complaintWith("dxt", 12, Size{8192, 8192}), HasSubstr("runs past"));
    EXPECT_THAT(complaintWith("maps", 24, 999), HasSubstr("row 1, field 1"));

    demo::Tile tile = busyTile();
    tile.textures[0] = std::string(kMaxNameLength + 1, 'a');
    EXPECT_THAT(complaintAbout(specimen("adt"), demo::encodeAdt(tile, {})), HasSubstr("260"));
}

TEST(LaterExpansionsTerrainFiles, AreRefusedAsThat) {
    const auto later = HasSubstr("expansion");
    EXPECT_THAT(complaintWith("adt", 24, 0), later);
    EXPECT_THAT(complaintWith("adt", 12, std::array{'P', 'M', 'A', 'M'}), later);

    EXPECT_THAT(complaintWith("wdt", specimen("wdt").bytes.size() - 8, std::array{'D', 'I', 'A', 'M'}), later);
    EXPECT_THAT(complaintWith("wdl", 8, 19), AllOf(later, HasSubstr("19")));
    EXPECT_THAT(complaintWith("maps", 0, std::array{'W', 'D', 'C', '3'}), later);
    EXPECT_THAT(complaintWith("maps", 8, std::array{20, 80}), later);
    EXPECT_THAT(complaintWith("dxt", 10, u8{11}), later);
    EXPECT_EQ(complaintWith("wdt", 20, 0x84), "");
}

}  // namespace
}  // namespace skyproof::formats
