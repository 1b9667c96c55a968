#include "frame/prepared_frame.hpp"

#include <cmath>
#include <ranges>

#include "frame/shadow_views.hpp"

namespace skyproof::frame {

PreparedFrame prepare(const streaming::WorldStream& stream, const FrameInputs& inputs, ObjectTable& objects) {
    std::vector<View> views = shadowViews(inputs);
    views.insert(views.begin(), View(inputs.camera));
    PreparedFrame prepared{views.front(), pose(stream, inputs, views, objects)};
    prepared.list = cull(prepared.scene, inputs, prepared.view, objects);
    const bool hasWater = !std::ranges::all_of(prepared.list.liquids, &LiquidDraw::isMolten);
    for (const View& view : views | std::views::drop(1)) {
        const bool isRead = view.purpose == View::Purpose::Shadows || (hasWater && !inputs.scene.look.hasClientSky());
        prepared.shadowMaps.push_back({view, isRead ? cullCasters(prepared.scene, inputs, view, objects) : DrawList{}});
    }
    return prepared;
}

Camera sampledCamera(Camera camera, const Look& look) {
    const double scale = std::sqrt(look.samples);
    camera.size = {int(std::lround(camera.size.width * scale)), int(std::lround(camera.size.height * scale))};
    return camera;
}

}  // namespace skyproof::frame
