#include "gl/test_card.hpp"

#include <cmath>

#include "assets/fingerprint.hpp"
#include "gl/commands.hpp"
#include "gl/target.hpp"

namespace skyproof::gl {
namespace {

constexpr Size kCardSize{48, 48};

constexpr const char* kCardVertexShader = R"(#version 330 core
out vec2 at;
void main() {
    float n = float(gl_VertexID);
    at = vec2(sin(n * 2.4), cos(n * 1.7));
    float w = 1.0 + 3.0 * fract(n * 0.618);
    gl_Position = vec4(1.3 * at * w, 0.0, w);
})";

constexpr const char* kCardFragmentShader = R"(#version 330 core
uniform sampler2DArray noise;
in vec2 at;
out vec4 colour;
void main() {
    vec4 texel = texture(noise, vec3(3.0 * at * at.yx, 0.0));
    float x = 2.5 + at.x + at.y;
    vec4 functions = vec4(inversesqrt(x), pow(x, 0.7) / (x + 1.0), exp(-x) + log(x), sin(9.0 * x) + atan(at.y, x));
    // Scale the results up, so that their lowest bits reach the 8-bit output.
    colour = int(gl_FragCoord.y) % 2 == 0 ? texel : fract(functions * 65536.0);
})";

Texture noiseTexture() {
    constexpr int kSide = 16, kLevels = 5;
    Texture noise(GL_RGBA8, {kSide, kSide}, kLevels, 1);
    std::vector<std::uint32_t> texels(std::size_t{kSide} * kSide);
    std::uint32_t state = 1;
    resetUnpacking();
    for (int level = 0; level < kLevels; ++level) {
        for (std::uint32_t& texel : texels) texel = state = state * 1664525 + 1013904223;
        glTextureSubImage3D(noise.name(), level, 0, 0, 0, kSide >> level, kSide >> level, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                            texels.data());
    }
    return noise;
}

/// Hashes results of the CPU's maths library, which computes the sky and poses and also varies in its last bits.
Fingerprint hashOfArithmetic() {
    std::vector<double> results;
    for (int i = 1; i <= 1000; ++i) {
        const double x = i / 97.0;
        results.insert(results.end(), {std::sin(x), std::cos(x), std::exp(x), std::pow(x, 2.2), std::atan2(x, 1)});
    }
    return assets::fingerprint(std::as_bytes(std::span(results)));
}

}  // namespace

Fingerprint hashOfTestCard() {
    const Program program({"the test card", kCardVertexShader}, {"the test card", kCardFragmentShader});
    const Texture noise = noiseTexture();
    const Sampler sampler(Filter::Trilinear, Wrap::Repeat, Wrap::Repeat);
    Target target(kCardSize);
    Commands commands;

    commands.beginFrame();
    target.begin(/*withIds=*/false);
    noise.bind(0, sampler);
    commands.use(program, {.depthTest = false, .depthWrite = false, .cullBackFaces = false, .blend = Blend::Alpha});
    commands.drawGenerated(24);
    commands.endFrame();

    const Image card = target.readColour().get();
    return assets::fingerprint(std::as_bytes(std::span(card.pixels)), hashOfArithmetic());
}

}  // namespace skyproof::gl
