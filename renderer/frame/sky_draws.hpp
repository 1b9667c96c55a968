#pragma once

#include <optional>
#include <vector>

#include "frame/frame_inputs.hpp"
#include "frame/object_table.hpp"
#include "store/key.hpp"
#include "streaming/resident.hpp"

namespace skyproof::frame {

struct MoonDraw {
    const Moon* moon = nullptr;
    float intensity = 0;  ///< After fog and skyboxes.
    ObjectId id{};
};

/// The client's own textures and models. Each is null if the look does not use it, or the data lacks it.
using StockArt = std::array<const streaming::Resident*, store::kStockArtCount>;

/// A square in the sky, with one of the client's textures.
struct PaintedDisc {
    glm::vec3 toward{0, 0, 1};
    Degrees side;
    glm::vec4 colour{1};
    streaming::Location texture;
    ObjectId id{};
};

/// The light that water mirrors: the sun's or the first moon's, whichever is brighter.
struct Glitter {
    glm::vec3 toward{0, 0, 1};
    Colour colour{0};
};

/// Which parts of the sky a view draws. A part without an id is not drawn.
struct SkyDraws {
    std::optional<ObjectId> dome, stars, sun, clouds, weather, flare;
    std::vector<MoonDraw> moons;
    std::vector<PaintedDisc> discs;    ///< Each takes the place of our sun, or of one of our moons.
    std::optional<PaintedDisc> glare;  ///< Takes the place of our flare.
    /// How much of the sun and the moons is left by fog, skyboxes and water. Clouds cover them as they are drawn.
    float discVisibility = 0;
    float cloudOpacity = 0;  ///< The opacity of the thickest cloud.
    Glitter glitter;
};

Glitter glitterOf(const FrameInputs& inputs);

SkyDraws skyDraws(const FrameInputs& inputs, const View& view, ObjectTable& objects, const StockArt& art = {});

}  // namespace skyproof::frame
