#include "cli/area_options.hpp"

#include <algorithm>
#include <cmath>

#include "compare/picture_file.hpp"

namespace skyproof::cli {

Options areaOptions() {
    return {
        {"--region", "X,Y,W,H", "Look only at this rectangle, in pixels from the top left"},
        {"--mask", "FILE.png", "Ignore the pixels that are black in this picture"},
    };
}

manifest::Area areaFrom(const Arguments& arguments, manifest::Area area) {
    if (const auto numbers = arguments.numbers("--region", "X,Y,W,H")) {
        const auto fits = [](double n) { return n >= 0 && n <= compare::kMaxPictureSide && n == std::floor(n); };
        if (!std::ranges::all_of(*numbers, fits)) arguments.refuse("--region", "X,Y,W,H in whole pixels of a picture");
        area.region = {int((*numbers)[0]), int((*numbers)[1]), int((*numbers)[2]), int((*numbers)[3])};
    }
    area.mask = arguments.path("--mask").value_or(area.mask);
    return area;
}

}  // namespace skyproof::cli
