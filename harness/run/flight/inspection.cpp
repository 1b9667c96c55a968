#include "run/flight/inspection.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "compare/downsample.hpp"
#include "compare/heat_map.hpp"
#include "compare/picture_file.hpp"
#include "run/console.hpp"
#include "run/flight/pop.hpp"
#include "run/heap.hpp"
#include "run/interrupt.hpp"

namespace skyproof::run {
namespace {

class FilmstripMaker {
public:
    FilmstripMaker(Size size, int frames)
        : samples_((std::max(size.width, size.height) + kLongestSide - 1) / kLongestSide),
          strip_{.frameSize = {std::max(size.width / samples_, 1), std::max(size.height / samples_, 1)},
                 .step = frames / kMostFrames + 1} {
        strip_.count = frames / strip_.step + 1;
        strip_.columns = std::min(strip_.count, 10);
        sheet_ = Image({strip_.frameSize.width * strip_.columns,
                        strip_.frameSize.height * ((strip_.count - 1) / strip_.columns + 1)});
    }

    void add(int frame, const Image& image) {
        const int index = frame / strip_.step;
        if (frame % strip_.step != 0 || index >= strip_.count) return;
        compare::placeDownsampled(
            image, samples_,
            {index % strip_.columns * strip_.frameSize.width, index / strip_.columns * strip_.frameSize.height},
            sheet_);
    }

    report::Filmstrip write(files::OutputFolder& out, const std::string& name) {
        strip_.image = out.write(name, compare::encodePng(sheet_));
        return strip_;
    }

private:
    static constexpr int kLongestSide = 320, kMostFrames = 100;  // A sheet is then a few megabytes.

    int samples_;
    report::Filmstrip strip_;
    Image sheet_;
};

/// Keeps the worst pop so far, with its pictures.
class PopFinder {
public:
    explicit PopFinder(const std::string& budget) : pop_{.budget = budget} {}

    void add(FlownFrame frame) {
        const int index = int(pop_.byFrame.size());
        pop_.byFrame.push_back(0);
        if (last_) {
            const FramePair pair(*last_, frame);
            const compare::Comparison& comparison = pair.comparison();
            pop_.byFrame.back() = float(comparison.diff.window);
            if (comparison.diff.window > pop_.window) {
                pop_.window = comparison.diff.window;
                pop_.frame = index;
                pop_.worstWindow = comparison.worstWindow;
                pop_.causes = pair.causes();
                pictures_ = {frame.capture.image, pair.expected(), compare::heatMap(comparison.errors)};
            }
        }
        last_ = std::move(frame);
    }

    report::Pop write(files::OutputFolder& out, const std::string& folder) {
        if (pop_.window > 0) {
            pop_.capture = out.write(folder + "pop.png", compare::encodePng(pictures_[0]));
            pop_.expected = out.write(folder + "pop-expected.png", compare::encodePng(pictures_[1]));
            pop_.heatMap = out.write(folder + "pop-diff.png", compare::encodePng(pictures_[2]));
        }
        return pop_;
    }

private:
    report::Pop pop_;
    std::optional<FlownFrame> last_;
    std::array<Image, 3> pictures_;
};

}  // namespace

void inspectFlight(HeadlessRenderer& headless, const Flight& flight, const manifest::NamedBudget& budget,
                   report::Checkpoint& result, files::OutputFolder& out, files::OutputFolder* frames) {
    Renderer& renderer = headless.renderer();
    const RenderInputs start = flight.at(0);
    renderer.unload();
    renderer.setBudget(budget.budget);
    headless.show(start);
    renderer.settle(start.camera);

    FilmstripMaker filmstrip(start.camera.size, flight.frames());
    PopFinder pops(budget.name);
    for (int index = 0; index <= flight.frames() || !renderer.settled(); ++index) {
        stopIfInterrupted();
        if (index % 10 == 0) {
            showProgress(fmt::format("{}, looking at frame {}", result.name, index));
            trimHeap();
        }
        const RenderInputs view = flight.at(index);
        headless.show(view);
        renderer.setSkySmoothing(flight.smoothingAt(index));
        Capture capture = renderer.captureFrame(view.camera, {.depth = true, .objects = true});
        filmstrip.add(index, capture.image);
        if (frames != nullptr)
            frames->write(fmt::format("{}/{:04}.png", result.name, index), compare::encodePng(capture.image));
        // The harness itself ends the smoothing on arrival, and the sky's snap then is no fault of the renderer.
        if (flight.smoothingAt(index).has_value() == flight.smoothingAt(0).has_value())
            pops.add({view.camera, std::move(capture)});
    }
    const std::string folder = "flights/" + result.name + '/';
    result.filmstrip = filmstrip.write(out, folder + "filmstrip.png");
    result.pop = pops.write(out, folder);
}

void applyPopLimits(report::Checkpoint& checkpoint, std::span<const manifest::Limit> limits,
                    const std::string& deviceClass) {
    std::optional<report::Pop>& pop = checkpoint.pop;
    for (const manifest::Limit& limit : limits) {
        const auto ceiling = limit.ceilings.find(manifest::Measure::Pop);
        if (ceiling == limit.ceilings.end()) continue;
        const std::string obstacle = !pop ? "only a flight that skyproof draws has a pop score"
                                     : limit.device.value_or(deviceClass) != deviceClass
                                         ? "it is for the device class " + *limit.device
                                     : limit.budget.value_or(pop->budget) != pop->budget
                                         ? "pops are scored under the tightest budget, " + pop->budget
                                         : "";
        if (obstacle.empty()) {
            pop->limit = std::min(pop->limit.value_or(HUGE_VAL), ceiling->second);
        } else {
            checkpoint.notices.push_back("a limit on pop was not applied, since " + obstacle);
        }
    }
    if (!pop || pop->passes()) return;
    checkpoint.messages.push_back(fmt::format("pop {:.3g} in frame {} is over the limit {}{}", pop->window, pop->frame,
                                              *pop->limit,
                                              pop->causes.empty() ? "" : ": " + pop->causes.front().sentence));
}

}  // namespace skyproof::run
