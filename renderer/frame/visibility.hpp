#pragma once

#include <cstdint>

#include "frame/view.hpp"

namespace skyproof::frame {

/// Which views may show a part of a building, once its portals have been followed.
enum class Visibility : std::uint8_t {
    Hidden,
    HiddenFromEye,  ///< Walls hide it from the eye, but the frame has a view from elsewhere.
    Visible,
};

inline bool showsIn(Visibility visibility, const View& view) {
    return visibility == Visibility::Visible || (visibility == Visibility::HiddenFromEye && !view.isFromEye);
}

}  // namespace skyproof::frame
