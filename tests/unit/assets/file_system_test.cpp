#include "assets/file_system.hpp"

#include <atomic>
#include <fstream>
#include <random>
#include <thread>

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <skyproof/error.hpp>

#include "assets/source.hpp"
#include "support/archive.hpp"
#include "support/objects.hpp"

namespace skyproof::assets {
namespace {

namespace fs = std::filesystem;
using test::ScratchFolder;
using test::writeArchive;
using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Roots = std::vector<fs::path>;

std::string asText(const formats::Bytes& bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string textOf(const FileSystem& files, std::string_view name) {
    const std::optional file = files.read(AssetName(name));
    EXPECT_EQ(files.contains(AssetName(name)), file.has_value()) << name;
    return file ? asText(file->bytes) : "(absent)";
}

/// Several sectors long, and compressible.
std::string longText(int seed) {
    std::string text;
    for (int i = 0; i < 4000; ++i) text += std::to_string(i * seed) + " ";
    return text;
}

TEST(Folders, MatchNamesInAnyCaseWithEitherSlash) {
    const ScratchFolder root;
    root.put("World/Passive Doodads/Oak.M2", "oak");
    root.put("WORLD/elm.m2", "elm");
    const FileSystem files({root.path()});
    EXPECT_EQ(textOf(files, "WORLD\\PASSIVE DOODADS\\OAK.m2"), "oak");
    EXPECT_EQ(textOf(files, "world//passive doodads\\oak.m2"), "oak");
    EXPECT_EQ(textOf(files, "World\\Elm.m2"), "elm");
    for (const char* name : {"", "World", "World/elm.m2/more", "World/ash.m2"})
        EXPECT_EQ(textOf(files, name), "(absent)");
}

TEST(Folders, KeepNamesInsideTheirRoot) {
    const ScratchFolder outer;
    const fs::path neighbour = outer.put("neighbour.txt", "outside");
    outer.put("root/World/a.blp", "inside");
    const FileSystem files({outer.path() / "root"});
    for (const std::string& name :
         std::vector<std::string>{"../neighbour.txt", R"(World\..\..\neighbour.txt)", neighbour}) {
        EXPECT_EQ(textOf(files, name), "(absent)") << name;
    }
}

TEST(Folders, LaterRootsWin) {
    const ScratchFolder base, overlay;
    base.put("a", "base");
    base.put("b", "only base");
    overlay.put("A", "overlay");
    const FileSystem files({base.path(), overlay.path()});
    EXPECT_EQ(textOf(files, "a"), "overlay");
    EXPECT_EQ(textOf(files, "b"), "only base");
    const std::vector copies = files.readAll(AssetName("a"));
    ASSERT_EQ(copies.size(), 2);
    EXPECT_EQ(asText(copies.back().bytes), "overlay");
}

TEST(Folders, SeeNewFilesOnceCachesAreDropped) {
    const ScratchFolder root;
    const FileSystem files({root.path()});
    EXPECT_EQ(textOf(files, "late"), "(absent)");
    root.put("late", "here");
    files.dropCaches();
    EXPECT_EQ(textOf(files, "late"), "here");
}

TEST(Folders, RefuseWhatIsNoGameFileByName) {
    const ScratchFolder root;
    fs::resize_file(root.put("huge.adt", ""), kMaxFileBytes + 1);
    root.put("lfs.adt", "version https://git-lfs.github.com/spec/v1\n");
    ASSERT_EQ(mkfifo((root.path() / "pipe.adt").c_str(), 0600), 0);
    const FileSystem files({root.path()});
    EXPECT_THAT([&] { textOf(files, "huge.adt"); },
                ThrowsMessage<DataError>(AllOf(HasSubstr("huge.adt"), HasSubstr("256 MiB"))));
    EXPECT_THAT([&] { textOf(files, "lfs.adt"); }, ThrowsMessage<DataError>(HasSubstr("Git LFS")));
    EXPECT_EQ(textOf(files, "pipe.adt"), "(absent)");
}

TEST(Roots, ThatCannotBeOpenedAreNamed) {
    const ScratchFolder folder;
    for (const fs::path& root :
         {folder.path() / "nowhere", folder.put("notes.txt", "words"), folder.put("empty.mpq", "")}) {
        EXPECT_THAT([&] { FileSystem(Roots{root}); }, ThrowsMessage<InputError>(HasSubstr(root.string())));
    }
}

TEST(Archives, AreReadHoweverTheyArePacked) {
    for (int packing = 0; packing < test::kPackings; ++packing) {
        SCOPED_TRACE(packing);
        const ScratchFolder folder;
        writeArchive(
            folder.path() / "any name.mpq",
            {{"World\\Long.txt", longText(7)}, {"Empty", ""}, {"Tiny", "xyz"}, {"Sectors", std::string(8192, 's')}},
            test::Packing(packing));
        const FileSystem files({folder.path() / "any name.mpq"});
        EXPECT_EQ(textOf(files, "world/LONG.txt"), longText(7));
        EXPECT_EQ(textOf(files, "empty"), "");
        EXPECT_EQ(textOf(files, "tiny"), "xyz");
        EXPECT_EQ(textOf(files, "sectors"), std::string(8192, 's'));
        EXPECT_EQ(textOf(files, "other"), "(absent)");
        EXPECT_EQ(textOf(files, std::string(5000, 'a')), "(absent)");
    }
}

TEST(Archives, WinInTheClientsOrder) {
    const std::vector<std::string> strongestFirst{"alternate.MPQ",
                                                  "Patch-Z.mpq",
                                                  "patch-a.MPQ",
                                                  "patch-3.MPQ",
                                                  "patch-2.MPQ",
                                                  "enUS/patch-enUS-3.MPQ",
                                                  "enUS/patch-enUS-2.MPQ",
                                                  "patch.MPQ",
                                                  "enUS/patch-enUS.MPQ",
                                                  "expansion.MPQ",
                                                  "lichking.MPQ",
                                                  "common.MPQ",
                                                  "common-2.MPQ",
                                                  "enUS/locale-enUS.MPQ",
                                                  "enUS/speech-enUS.MPQ",
                                                  "enUS/expansion-locale-enUS.MPQ",
                                                  "enUS/lichking-locale-enUS.MPQ"};
    const ScratchFolder client;
    const fs::path data = client.path() / "Data";
    // Each archive has a file for itself and for every stronger one, so each file's winner is its own archive.
    test::ArchiveMembers members;
    for (const std::string& archive : strongestFirst) {
        members[std::to_string(members.size())];
        for (auto& member : members) member.second = archive;
        writeArchive(data / archive, members);
    }
    members["stray"] = "loaded";
    for (const char* ignored :
         {"patch-10.MPQ", "patch-old.MPQ", "enUS/backup-enUS.MPQ", "deDE/locale-deDE.MPQ", "deDE/patch-deDE-9.MPQ"}) {
        writeArchive(data / ignored, members);
    }

    for (const fs::path& root : {data, client.path()}) {
        const FileSystem files({root});
        for (std::size_t i = 0; i < strongestFirst.size(); ++i)
            EXPECT_EQ(textOf(files, std::to_string(i)), strongestFirst[i]);
        EXPECT_EQ(textOf(files, "stray"), "(absent)");
    }
}

TEST(Archives, TakeTheLocaleThatIsInstalled) {
    const ScratchFolder data;
    data.put("enUS/readme.txt", "no archives here");
    writeArchive(data.path() / "frFR/locale-frFR.MPQ", {{"DBFilesClient\\Map.dbc", "cartes"}});
    EXPECT_EQ(textOf(FileSystem({data.path()}), "DBFilesClient\\Map.dbc"), "cartes");
}

TEST(Archives, YieldToPatchFoldersAndLaterRootsButNotToLooseFilesBesideThem) {
    const ScratchFolder data, overlay;
    writeArchive(data.path() / "common.MPQ", {{"a", "common"}, {"b", "common"}, {"c", "common"}});
    data.put("patch-4.MPQ/a", "patch folder");
    overlay.put("b", "overlay");
    data.put("c", "beside");
    data.put("d", "beside");
    const FileSystem files({data.path(), overlay.path()});
    EXPECT_EQ(textOf(files, "a"), "patch folder");
    EXPECT_EQ(textOf(files, "b"), "overlay");
    EXPECT_EQ(textOf(files, "c"), "common");
    EXPECT_EQ(textOf(files, "d"), "beside");
}

TEST(Archives, NameTheLooseCopyThatTheyHideIfItDiffers) {
    const ScratchFolder data, overlay;
    writeArchive(data.path() / "patch-Z.MPQ", {{"edited", "old"}, {"same", "same"}, {"overlaid", "old"}});
    data.put("same", "same");
    data.put("overlaid", "new");
    overlay.put("overlaid", "newer");
    const fs::path edited = data.put("edited", "new");

    const FileSystem files({data.path(), overlay.path()});
    EXPECT_EQ(files.read(AssetName("edited"))->place, data.path() / "patch-Z.MPQ");
    EXPECT_EQ(files.read(AssetName("edited"))->hiddenCopy, edited);
    EXPECT_EQ(files.read(AssetName("same"))->hiddenCopy, "");
    EXPECT_EQ(files.read(AssetName("overlaid"))->hiddenCopy, "");
}

TEST(Archives, GiveAMemberThatIsStoredUnderALocaleOnlyForWantOfANeutralOne) {
    constexpr std::uint16_t kGerman = 0x407;
    const ScratchFolder folder;
    writeArchive(folder.path() / "a.mpq", {{"both", "neutral"}}, test::Packing::EncryptedByPlace,
                 {.locale = kGerman, .localised = {{"both", "deutsch"}, {"Dir\\only", "nur deutsch"}}});
    const FileSystem files({folder.path() / "a.mpq"});
    EXPECT_EQ(textOf(files, "both"), "neutral");
    EXPECT_EQ(textOf(files, "dir/only"), "nur deutsch");
}

TEST(Archives, NameAMethodThatIsNotReadAsUnsupported) {
    for (const auto& [packing, method] : {std::pair{test::Packing::Lzma, "LZMA"}, {test::Packing::Sparse, "sparse"}}) {
        const ScratchFolder folder;
        writeArchive(folder.path() / "a.mpq", {{"a", std::string(5000, '\0')}}, packing);
        EXPECT_THAT([&] { textOf(FileSystem({folder.path() / "a.mpq"}), "a"); },
                    ThrowsMessage<DataError>(
                        AllOf(HasSubstr(method), HasSubstr("unsupported"), testing::Not(HasSubstr("damaged")))));
    }
}

TEST(Archives, OfOver4GibAreReadWithASignatureAfterThem) {
    constexpr std::uint64_t kFourGibibytes = std::uint64_t{1} << 32U;
    const ScratchFolder folder;
    writeArchive(folder.path() / "small.mpq", {{"a", longText(3)}});
    const formats::Bytes small = test::bytesOf(folder.path() / "small.mpq");

    // The same bytes again 4 GiB further on, in a sparse file, with 1 as the high part of every offset.
    const formats::Reader stored("small.mpq", small);
    const std::vector<std::uint16_t> highParts(stored.at<std::uint32_t>(28), 1);
    formats::Bytes header =
        test::patched(test::patched(small, 32, kFourGibibytes + small.size()), 40, std::array<std::uint16_t, 2>{1, 1});
    header.resize(44);
    const fs::path file = folder.put("large.mpq", header);
    fs::resize_file(file, kFourGibibytes);
    std::ofstream(file, std::ios::binary | std::ios::app)
        << asText(small) << std::string_view(reinterpret_cast<const char*>(highParts.data()), 2 * highParts.size())
        << "NGIS" << std::string(256, 's');
    EXPECT_EQ(textOf(FileSystem({file}), "a"), longText(3));
}

TEST(Roots, ListWhatTheyHoldInAFolderLessWhatIsDeleted) {
    const ScratchFolder data;
    data.put("world/Maps/A/a.wdt", "");
    data.put("WORLD/maps/gone", "");
    data.put("World/other", "");
    writeArchive(data.path() / "patch.MPQ",
                 {{"World\\Maps\\B\\b.wdt", "b"}, {"World\\Maps\\gone", std::nullopt}, {"World\\Mapsody", "c"}},
                 test::Packing::Zlib, {.listsFiles = true});
    EXPECT_EQ(FileSystem({data.path()}).list(AssetName("World/Maps")),
              (std::vector{AssetName("world/maps/a/a.wdt"), AssetName("world/maps/b/b.wdt")}));
}

TEST(Archives, DeletionMarkersHideAllThatIsBelow) {
    const ScratchFolder base, data;
    base.put("gone", "base");
    writeArchive(data.path() / "common.MPQ", {{"gone", "common"}, {"back", "common"}});
    writeArchive(data.path() / "patch.MPQ", {{"gone", std::nullopt}, {"back", std::nullopt}});
    writeArchive(data.path() / "patch-2.MPQ", {{"back", "restored"}});
    const FileSystem files({base.path(), data.path()});
    EXPECT_EQ(textOf(files, "gone"), "(absent)");
    EXPECT_TRUE(files.readAll(AssetName("gone")).empty());
    EXPECT_EQ(textOf(files, "back"), "restored");
}

TEST(Archives, GiveEveryThreadTheRightBytes) {
    const ScratchFolder data;
    test::ArchiveMembers members;
    for (int i = 1; i <= 8; ++i) members[std::to_string(i)] = longText(i);
    writeArchive(data.path() / "common.MPQ", members);
    const FileSystem files({data.path()});
    std::atomic<int> right = 0;
    {
        std::vector<std::jthread> readers(6);
        for (std::jthread& reader : readers) {
            reader = std::jthread([&] {
                for (int round = 0; round < 20; ++round) {
                    for (const auto& [name, content] : members) right += int(textOf(files, name) == content);
                }
            });
        }
    }
    EXPECT_EQ(right, 6 * 20 * 8);
}

TEST(Archives, ThatAreCutShortAreRefused) {
    const ScratchFolder folder;
    const fs::path file = folder.path() / "cut.mpq";
    writeArchive(file, {{"a", longText(3)}});
    for (std::uintmax_t size = fs::file_size(file) - 1; size > 0; size = size * 9 / 10) {
        fs::resize_file(file, size);
        EXPECT_THAT([&] { FileSystem(Roots{file}); }, ThrowsMessage<DataError>(HasSubstr("cut.mpq"))) << size;
    }
}

TEST(Archives, AreReadAfterAPreambleAndWhateverSizeTheyState) {
    const ScratchFolder folder;
    writeArchive(folder.path() / "plain.mpq", {{"a", longText(3)}, {"b", std::nullopt}});
    formats::Bytes bytes = test::bytesOf(folder.path() / "plain.mpq");
    bytes.insert(bytes.begin(), 1024, {});
    bytes.resize(bytes.size() + 100);
    for (const std::size_t size : {bytes.size() - 1124, bytes.size() - 1024, std::size_t{0}, std::size_t{0xFFFFFFFF}}) {
        const FileSystem files({folder.put("odd.mpq", test::patched(bytes, 1024 + 8, std::uint32_t(size)))});
        EXPECT_EQ(textOf(files, "a"), longText(3));
        EXPECT_EQ(textOf(files, "b"), "(absent)");
    }
    const fs::path later = folder.put("later.mpq", test::patched(bytes, 1024 + 12, std::uint16_t{3}));
    EXPECT_THAT([&] { FileSystem(Roots{later}); }, ThrowsMessage<DataError>(HasSubstr("later expansion")));
}

TEST(Archives, ThatAreDamagedAreNamed) {
    const ScratchFolder folder;
    std::vector<formats::Bytes> archives;
    for (int packing = 0; packing < test::kPackings; ++packing) {
        const fs::path file = folder.path() / std::to_string(packing);
        writeArchive(file, {{"a", longText(3)}}, test::Packing(packing));
        archives.push_back(test::bytesOf(file));
    }
    std::mt19937 random(1);
    int refused = 0;
    for (std::size_t round = 0; round < 1200; ++round) {
        const formats::Bytes& whole = archives[round % archives.size()];
        formats::Bytes damaged = whole;
        // The header and the sector offsets come first, and the tables last.
        const std::size_t offset = round % 3 == 0   ? random() % 72
                                   : round % 3 == 1 ? whole.size() - 1 - random() % 80
                                                    : random() % whole.size();
        damaged[offset] ^= std::byte(1 + random() % 255);
        fs::remove(folder.path() / "bad.mpq");  // Overwriting a file waits for the disk.
        try {
            FileSystem({folder.put("bad.mpq", damaged)}).read(AssetName("a"));
        } catch (const DataError& error) {
            EXPECT_THAT(error.what(), HasSubstr("bad.mpq"));
            ++refused;
        }
    }
    EXPECT_GT(refused, 0);
}

TEST(Archives, RefuseASectorListOfNoWholeLength) {
    const ScratchFolder folder;
    writeArchive(folder.path() / "whole.mpq", {{"a", std::string(10000, 'a')}});
    const FileSystem files({folder.put("bad.mpq", test::patched(test::bytesOf(folder.path() / "whole.mpq"), 44, 42))});
    EXPECT_THAT([&] { textOf(files, "a"); }, ThrowsMessage<DataError>(HasSubstr("bad.mpq is damaged")));
}

}  // namespace
}  // namespace skyproof::assets
