// Measures comparing and writing a picture beside NVIDIA's FLIP tool and odiff, in turns, and prints Markdown rows.
// PICTURE is a capture, usually of 1920x1080. ODIFF should be the native program, and not its Node.js launcher.

#include "compare/comparison.hpp"
#include "compare/picture_file.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"
#include "timing.hpp"

namespace skyproof::bench {
namespace {

/// Calls of a peer, and of our own work after each.
constexpr int kPeerRounds = 5, kOwnRounds = 5;

double figureAfter(const std::string& text, std::string_view label) {
    const std::size_t at = text.find(label);
    if (at == std::string::npos) throw std::runtime_error(fmt::format("no \"{}\" in: {}", label, text));
    return std::stod(text.substr(at + label.size()));
}

Image withEveryPixelChanged(const Image& picture) {
    Image changed = test::withGamma(picture, 1.15);
    for (std::size_t i = 0; i < changed.pixels.size(); ++i) {
        if (changed.pixels[i] == picture.pixels[i]) changed.pixels[i].b ^= 1U;
    }
    return changed;
}

class SideBySide {
public:
    explicit SideBySide(const std::filesystem::path& picture) : golden_(compare::readPicture(picture)) {
        compare::writePng(goldenFile_, golden_);
    }

    const Image& golden() const { return golden_; }

    /// The tool times its own evaluation, without reading files, converting from sRGB or pooling.
    void flipRow(std::string_view label, const std::string& tool, const Image& changed) const {
        compare::writePng(testFile_, changed);
        std::vector<Cost> theirs, ours;
        double gap = 0;
        for (int round = 0; round < kPeerRounds; ++round) {
            const test::Finished peer =
                mustRun({tool, "-r", goldenFile_, "-t", testFile_, "--no-error-map"}, 0, {"OMP_NUM_THREADS=1"});
            const Milliseconds evaluation(1000 * figureAfter(peer.out, "Evaluation time:"));
            // Its CPU time is known only for the whole process, of which the evaluation is taken to have its share.
            theirs.push_back({evaluation, peer.cpuTime * (evaluation / peer.wallTime)});
            compare::ErrorMap errors;
            for (int i = 0; i < kOwnRounds; ++i) {
                ours.push_back(costOf([&] { errors = compare::flip(golden_, changed, {.threads = 1}); }));
            }
            gap = std::abs(std::ranges::max(errors.pixels) - figureAfter(peer.out, "Max:"));
        }
        printRow(label, medianOf(ours), "NVIDIA's tool", medianOf(theirs),
                 fmt::format("; the maxima differ by {:.0e}", gap));
    }

    void diffRow(std::string_view label, const std::string& odiff, const Image& changed) const {
        constexpr int kOdiffFoundChanges = 22;
        compare::writePng(testFile_, changed);
        std::vector<Cost> theirs, ours;
        for (int round = 0; round < kPeerRounds * kOwnRounds; ++round) {
            const test::Finished peer = mustRun({odiff, goldenFile_, testFile_}, kOdiffFoundChanges);
            const test::Finished own = mustRun({SKYPROOF_PROGRAM, "diff", goldenFile_, testFile_}, 1);
            theirs.push_back({peer.wallTime, peer.cpuTime});
            ours.push_back({own.wallTime, own.cpuTime});
        }
        printRow(label, medianOf(ours), "odiff", medianOf(theirs), "");
    }

    void writeRow(std::string_view label) const {
        std::vector<Cost> costs(std::size_t{kPeerRounds} * kOwnRounds);
        for (Cost& cost : costs) cost = costOf([&] { compare::writePng(testFile_, golden_); });
        fmt::print("| {} | {} | | {} KiB |\n", label, describe(medianOf(costs)),
                   std::filesystem::file_size(testFile_) / 1024);
    }

private:
    static void printRow(std::string_view label, Cost ours, std::string_view peer, Cost theirs,
                         std::string_view remark) {
        fmt::print("| {} | {} | {}: {} | {:.1f} times as fast ({:.1f} by CPU){} |\n", label, describe(ours), peer,
                   describe(theirs), theirs.wall / ours.wall, theirs.cpu / ours.cpu, remark);
    }

    Image golden_;
    test::ScratchFolder scratch_;
    std::string goldenFile_ = scratch_.path() / "golden.png", testFile_ = scratch_.path() / "test.png";
};

void measurePeers(const std::vector<std::string>& arguments) {
    const std::string &flipTool = arguments[0], &odiff = arguments[1];
    const SideBySide bench(arguments[2]);
    const Image& golden = bench.golden();
    const auto [width, height] = golden.size;
    const Image patched = test::withPatch(golden, width / 2, height / 2, {height / 32, height / 32}, {255, 0, 255});

    fmt::print("| Work at {}x{} | skyproof | Peer | |\n|---|---|---|---|\n", width, height);
    bench.flipRow("FLIP, every pixel differing, one thread", flipTool, withEveryPixelChanged(golden));
    bench.flipRow("FLIP, one small change", flipTool, patched);
    bench.flipRow("FLIP, no change", flipTool, golden);
    bench.diffRow("`skyproof diff`, whole process, a small change", odiff, patched);
    bench.writeRow("Writing a capture");
}

}  // namespace
}  // namespace skyproof::bench

int main(int argc, char** argv) {
    return skyproof::bench::runMain(argc, argv, 3, 3, "NVIDIA_FLIP ODIFF PICTURE", skyproof::bench::measurePeers);
}
