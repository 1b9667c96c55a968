#include "frame/doodad_classes.hpp"

#include <gtest/gtest.h>

namespace skyproof::frame {

namespace {

TEST(DoodadClasses, EachSizeFadesOutAtItsOwnRange) {
    const Quality usual{.doodadDistance = {300}};
    for (const auto& [size, range, fade] :
         {std::array{0.9, 30.0, 5.0}, {3, 100, 10}, {14, 200, 15}, {90, 750, 20}, {200, 1250, 50}}) {
        EXPECT_EQ(doodadOpacity({size}, {range - fade}, usual), 1);
        EXPECT_FLOAT_EQ(doodadOpacity({size}, {range - fade / 4}, usual), 0.25);
        EXPECT_EQ(doodadOpacity({size}, {range}, usual), 0);
    }
    EXPECT_FLOAT_EQ(doodadOpacity({3}, {145}, {.doodadDistance = {450}}), 0.5);
}

}  // namespace

}  // namespace skyproof::frame
