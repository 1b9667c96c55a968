#include "compare/downsample.hpp"

#include <glm/gtc/type_precision.hpp>

namespace skyproof::compare {

void placeDownsampled(const Image& piece, int samples, glm::ivec2 corner, Image& whole) {
    for (int y = 0; y < piece.size.height / samples; ++y) {
        for (int x = 0; x < piece.size.width / samples; ++x) {
            glm::ivec3 sum(samples * samples / 2);
            for (int i = 0; i < samples * samples; ++i) {
                const Rgb8 sample = piece.at(x * samples + i % samples, y * samples + i / samples);
                sum += glm::ivec3(sample.r, sample.g, sample.b);
            }
            const glm::u8vec3 mean = sum / (samples * samples);
            whole.at(corner.x + x, corner.y + y) = {mean.r, mean.g, mean.b};
        }
    }
}

}  // namespace skyproof::compare
