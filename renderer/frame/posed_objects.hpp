#pragma once

#include <span>
#include <vector>

#include "frame/object_calls.hpp"
#include "frame/object_table.hpp"
#include "frame/visible_objects.hpp"

namespace skyproof::frame {

/// The dark patch that is projected down under a creature.
struct Blob {
    glm::vec3 feet{0};  ///< Eye-relative.
    float radius = 0, opacity = 1;
    ObjectId caster{};
};

/// Every batch of the frame's models and buildings, animated and lit.
struct PosedObjects {
    std::vector<ObjectItem> solid, stars, skyboxes, blended;
    std::vector<ObjectItem> overBlobs;                ///< Solid entities, which no blob may darken.
    std::vector<glm::vec4> poses{glm::vec4(0)};       ///< The rows of the bone matrices and the texture transforms.
    std::vector<world::ObjectVertex> effectVertices;  ///< The quads of particles and ribbons.
    std::vector<Lamp> lamps;
    std::vector<Blob> blobs;
};

PosedObjects poseObjects(const VisibleObjects& visible, const FrameInputs& inputs, std::span<const View> views,
                         ObjectTable& objects);

}  // namespace skyproof::frame
