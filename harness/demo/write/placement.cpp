#include "demo/write/placement.hpp"

namespace skyproof::demo {
namespace {

void putPose(Writer& out, const Placement& placement, u32 name, Datum datum) {
    const vec3 turns{placement.leanTurns.y, placement.yawTurns - 0.5F, placement.leanTurns.x};
    out.put(name, placement.id, storedPosition(placement.position, datum), turns * 360.0F);
}

}  // namespace

vec3 storedPosition(vec3 world, Datum datum) {
    const double corner = datum == Datum::Corner ? 32 * kTileYards : 0;
    return {float(corner - world.y), world.z, float(corner - world.x)};
}

Box Placement::worldBounds() const {
    Box box;
    for (int corner = 0; corner < 8; ++corner) {
        const auto side = [&](int axis) {
            return ((corner >> axis & 1) != 0 ? bounds.high : bounds.low)[axis] * scale;
        };
        box.add(position + vec3(turned({side(0), side(1)}, yawTurns), side(2)));
    }
    return box;
}

void putDoodadRecord(Writer& out, const Placement& doodad, u32 name) {
    putPose(out, doodad, name, Datum::Corner);
    out.put(u16(doodad.scale * 1024), u16{0});
}

void putBuildingRecord(Writer& out, const Placement& building, u32 name, Datum datum) {
    putPose(out, building, name, datum);
    const Box world = building.worldBounds();
    Box stored;
    stored.add(storedPosition(world.low, datum));
    stored.add(storedPosition(world.high, datum));
    out.put(stored, u16{0}, building.doodadSet, 0);
}

}  // namespace skyproof::demo
