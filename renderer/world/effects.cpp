#include "world/effects.hpp"

#include <numbers>

#include <glm/matrix.hpp>

namespace skyproof::world {
namespace {

using formats::M2Emitter;
using formats::M2Ribbon;
using formats::Track;

constexpr double kLongestLifeSeconds = 600;

/// A repeatable random sequence (Steele, Lea and Flood's SplitMix64).
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    /// An independent sequence for each `number`.
    Random branch(std::int64_t number) const {
        return Random(Random(state_ ^ Random(std::uint64_t(number)).next()).next());
    }
    float fraction() { return float(next() >> 40) / float(1 << 24); }
    float signedFraction() { return 2 * fraction() - 1; }

private:
    std::uint64_t next() {
        std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
        z = (z ^ z >> 27) * 0x94D049BB133111EB;
        return z ^ z >> 31;
    }

    std::uint64_t state_;
};

template <typename T>
float largestKey(const Track<T>& track) {
    float largest = 0;
    for (const T& value : track.values) largest = std::max(largest, glm::length(value));
    return largest;
}

/// The floor of a number, clamped to the range in which a double holds integers exactly.
std::int64_t floorToInt(double number) {
    return std::int64_t(std::floor(std::clamp(number, -0x1p52, 0x1p52)));
}

/// The UV rectangle of an atlas cell. Cells are numbered row by row, and wrap.
glm::vec4 atlasCell(double cell, int rows, int columns) {
    const auto index = std::int64_t(wrapTime(std::floor(cell), double(rows) * columns));
    const std::int64_t row = index / columns, column = index % columns;
    return glm::vec4(column, row, column + 1, row + 1) / glm::vec4(columns, rows, columns, rows);
}

Quad quadAround(const glm::vec3& middle, const glm::vec3& right, const glm::vec3& up, const glm::vec4& cell,
                const glm::vec4& colour) {
    return {{middle - right + up, middle + right + up, middle - right - up, middle + right - up}, cell, colour};
}

/// Where something is, and how it moves.
struct Kinematics {
    glm::vec3 position, velocity;
};

/// The solution of dv/dt = acceleration - drag v.
Kinematics integrateMotion(const Kinematics& start, const glm::vec3& acceleration, double drag, double seconds) {
    const bool free = std::abs(drag * seconds) < 1e-4;
    const double kept = std::exp(std::min(-drag * seconds, 10.0));
    const double coasted = free ? seconds : (1 - kept) / drag;
    const double pushed = free ? seconds * seconds / 2 : (seconds - coasted) / drag;
    return {start.position + start.velocity * float(coasted) + acceleration * float(pushed),
            start.velocity * float(kept) + acceleration * float(coasted)};
}

double longestLifeSeconds(const M2Emitter& emitter) {
    return std::min<double>(largestKey(emitter.lifeSeconds) + std::abs(emitter.lifeVariation), kLongestLifeSeconds);
}

glm::vec3 alongSpline(const std::vector<glm::vec3>& points, float share) {
    const float place = std::clamp(share, 0.F, 1.F) * float(points.size() - 1);
    const auto before = std::min(std::size_t(place), points.size() - 1);
    return blendKeys(points[before], points[std::min(before + 1, points.size() - 1)], place - float(before));
}

/// A new particle, in the emitter's own space.
Kinematics launch(const M2Emitter& emitter, const TrackSampler& birth, Random& random) {
    const float polar = random.signedFraction() * birth.read(emitter.polarRange);
    const float azimuth = random.signedFraction() * birth.read(emitter.azimuthRange);
    const glm::vec2 bearing(std::cos(azimuth), std::sin(azimuth));
    const float sizeX = birth.read(emitter.sizeX), sizeY = birth.read(emitter.sizeY);
    const float first = random.fraction(), second = random.fraction();

    glm::vec3 position((first - 0.5F) * sizeX, (second - 0.5F) * sizeY, 0);
    glm::vec3 heading(bearing * std::sin(polar), std::cos(polar));
    if (emitter.shape == M2Emitter::Shape::Sphere) {
        const glm::vec3 outward(bearing * std::cos(polar), std::sin(polar));
        position = outward * blendKeys(sizeX, sizeY, first);
        heading = (emitter.flags & M2Emitter::kSphereEmitsUp) != 0 ? glm::vec3(0, 0, 1) : outward;
    } else if (emitter.shape == M2Emitter::Shape::Spline) {
        position = alongSpline(emitter.spline, blendKeys(sizeX, sizeY, first));
    }
    const glm::vec3 source(0, 0, birth.read(emitter.zSource));
    if (source.z != 0 && position != source) heading = glm::normalize(position - source);
    const float speed = birth.read(emitter.speed) * (1 + random.signedFraction() * birth.read(emitter.speedVariation));
    return {position, heading * speed};
}

/// One emitter of one model, at one moment.
class ParticleEmitter {
public:
    ParticleEmitter(const formats::M2Motion& motion, const M2Emitter& emitter, const ModelInstance& instance)
        : motion_(motion),
          emitter_(emitter),
          instance_(instance),
          view_(instance.viewAxes()),
          now_(frameAt(instance.time)) {
        for (std::optional bone = emitter.bone; bone && !leavesTrail_; bone = motion.bones[*bone].parent) {
            leavesTrail_ = isPosed(motion.bones[*bone]) && !has(M2Emitter::kMovesWithEmitter);
        }
    }

    /// Adds the particle born `age` seconds ago, if it is alive. Candidate births come at a steady `offeredPerSecond`,
    /// and are thinned at random to the emitter's rate at that time.
    void append(double age, float offeredPerSecond, Random random, std::vector<Quad>& quads) const {
        const ModelTime born = instance_.time.earlierBy(age * 1000);
        const TrackSampler birth(motion_.sequence, born);
        if (random.fraction() * offeredPerSecond >= birth.read(emitter_.birthsPerSecond)) return;
        const double life = birth.read(emitter_.lifeSeconds) + random.signedFraction() * emitter_.lifeVariation;
        if (age >= life || birth.read(emitter_.enabled, 1.F) == 0) return;

        const glm::mat4 frame = leavesTrail_ ? frameAt(born) : now_;
        const Kinematics start = launch(emitter_, birth, random);
        const glm::vec3 push = emitter_.wind - glm::vec3(0, 0, birth.read(emitter_.gravity));
        const Kinematics flight =
            integrateMotion({frame * glm::vec4(start.position, 1), glm::mat3(frame) * start.velocity},
                            push * instance_.scale(), emitter_.drag, age);
        appendQuads(flight, float(age), age / life * formats::kLifeEnd, random, quads);
    }

private:
    bool has(std::uint32_t flag) const { return (emitter_.flags & flag) != 0; }

    /// The emitter's own space is its bone's, moved to its position and given a quarter turn.
    glm::mat4 frameAt(ModelTime time) const {
        const glm::mat4 local({0, 1, 0, 0}, {-1, 0, 0, 0}, {0, 0, 1, 0}, {emitter_.position, 1});
        return instance_.sceneFromModel * poseBone(motion_, emitter_.bone, time, view_) * local;
    }

    /// A particle's half size, which is 0 while twinkling hides it.
    glm::vec2 halfSize(float age, double lifeTime, Random& random) const {
        Random twinkle = random.branch(floorToInt(double(age) * emitter_.twinklesPerSecond));
        const float glint = twinkle.fraction();
        const glm::vec2 variation = 1.F + random.signedFraction() * emitter_.sizeVariation;
        if (glint >= emitter_.twinkleShare && emitter_.twinkleScale != glm::vec2(0)) return glm::vec2(0);
        // A twinkle scale of zero means no twinkle, not particles of no size.
        const glm::vec2 range = emitter_.twinkleScale == glm::vec2(0) ? glm::vec2(1) : emitter_.twinkleScale;
        const float scale = has(M2Emitter::kInheritsScale) ? glm::length(now_[0]) : 1;
        return valueAt(emitter_.halfSizeOverLife, lifeTime, glm::vec2(1)) * glm::max(variation, 0.F) *
               (blendKeys(range.x, range.y, glint) * scale);
    }

    /// The direction of a vector as the camera sees it, along the view's right and up.
    glm::vec2 acrossView(const glm::vec3& vector) const {
        const glm::vec2 seen(vector * instance_.sceneFromView);
        const float length = glm::length(seen);
        return length > 1e-6F ? seen / length : glm::vec2(1, 0);
    }

    void appendQuads(const Kinematics& flight, float age, double lifeTime, Random& random,
                     std::vector<Quad>& quads) const {
        const glm::vec2 half = halfSize(age, lifeTime, random);
        const glm::vec4 colour(valueAt(emitter_.colourOverLife, lifeTime, glm::vec3(1)),
                               valueAt(emitter_.alphaOverLife, lifeTime, 1.F));
        if (half.x == 0 || half.y == 0 || colour.w <= 0) return;
        const float anyCell = random.fraction() * float(emitter_.rows) * float(emitter_.columns);
        const auto cell = [&](const Track<float>& track) {
            const float first = has(M2Emitter::kRandomCell) ? std::floor(anyCell) : 0;
            return atlasCell(first + valueAt(track, lifeTime, 0.F), emitter_.rows, emitter_.columns);
        };
        const glm::mat2x3 screen(instance_.sceneFromView);

        if (has(M2Emitter::kDrawsHead) || !has(M2Emitter::kDrawsTail)) {
            float angle = emitter_.startAngle + random.signedFraction() * emitter_.startAngleVariation;
            angle += age * (emitter_.spin + random.signedFraction() * emitter_.spinVariation);
            const glm::vec2 along = has(M2Emitter::kAlignsWithVelocity) ? acrossView(-flight.velocity)
                                                                        : glm::vec2(std::cos(angle), std::sin(angle));
            const glm::mat2x3 plane =
                has(M2Emitter::kLiesFlat) ? glm::mat2x3(now_) / std::max(glm::length(now_[0]), 1e-6F) : screen;
            quads.push_back(quadAround(flight.position, plane * along * half.x,
                                       plane * glm::vec2(-along.y, along.x) * half.y, cell(emitter_.headCellOverLife),
                                       colour));
        }
        if (has(M2Emitter::kDrawsTail)) {
            const glm::vec3 halfTail = flight.velocity * (-emitter_.tailSeconds / 2);
            const glm::vec2 along = acrossView(halfTail);
            quads.push_back(quadAround(flight.position + halfTail, halfTail,
                                       screen * glm::vec2(-along.y, along.x) * half.y, cell(emitter_.tailCellOverLife),
                                       colour));
        }
    }

    const formats::M2Motion& motion_;
    const M2Emitter& emitter_;
    const ModelInstance& instance_;
    glm::mat3 view_;
    glm::mat4 now_;
    bool leavesTrail_ = false;  // Particles stay where the emitter was at their birth.
};

double edgeLifeSeconds(const M2Ribbon& ribbon) {
    return std::clamp<double>(ribbon.edgeLifeSeconds, 0, kLongestLifeSeconds);
}

/// The upper and the lower end of the edge that was laid `age` seconds ago.
std::array<glm::vec3, 2> ribbonEdge(const formats::M2Motion& motion, const M2Ribbon& ribbon,
                                    const ModelInstance& instance, double age) {
    const ModelTime laid = instance.time.earlierBy(age * 1000);
    const TrackSampler then(motion.sequence, laid);
    const glm::mat4 frame = instance.sceneFromModel * poseBone(motion, ribbon.bone, laid, instance.viewAxes());
    const glm::vec3 fall(0, 0, ribbon.gravity * instance.scale() * age * age / 2), up = frame[2];
    const glm::vec3 middle = glm::vec3(frame * glm::vec4(ribbon.position, 1)) - fall;
    return {middle + up * then.read(ribbon.heightAbove), middle - up * then.read(ribbon.heightBelow)};
}

float emitterRangeYards(const M2Emitter& emitter) {
    float start = largestKey(emitter.sizeX) + largestKey(emitter.sizeY);
    for (const glm::vec3& point : emitter.spline) start = std::max(start, glm::length(point));
    const float speed = largestKey(emitter.speed) * (1 + largestKey(emitter.speedVariation));
    const float push = largestKey(emitter.gravity) + glm::length(emitter.wind);
    const Kinematics end =
        integrateMotion({{start, 0, 0}, {speed, 0, 0}}, {push, 0, 0}, emitter.drag, longestLifeSeconds(emitter));
    const float size = std::max(largestKey(emitter.halfSizeOverLife), std::numbers::sqrt2_v<float>) *
                       (1 + glm::length(emitter.sizeVariation)) * std::max(1.F, glm::length(emitter.twinkleScale));
    return end.position.x + size + std::max(speed, end.velocity.x) * std::abs(emitter.tailSeconds);
}

}  // namespace

glm::mat3 ModelInstance::viewAxes() const {
    return glm::transpose(glm::mat3(sceneFromModel) / scale()) * sceneFromView;
}

void appendParticles(const formats::M2Motion& motion, std::size_t emitter, const ModelInstance& instance,
                     std::vector<Quad>& quads) {
    const M2Emitter& source = motion.emitters[emitter];
    const double life = longestLifeSeconds(source), now = instance.time.loopsMs / 1000;
    const float fastest = largestKey(source.birthsPerSecond);
    if (!(life > 0 && fastest > 0)) return;

    // Births are numbered from time 0, so a particle has the same number, and the same random values, in every frame.
    const double perSecond = std::min<double>(fastest, kMostParticles / life);
    const ParticleEmitter particles(motion, source, instance);
    const Random random = Random(instance.seed).branch(std::int64_t(emitter));
    const std::int64_t newest = floorToInt(now * perSecond);
    for (std::int64_t birth = newest - floorToInt(life * perSecond); birth <= newest; ++birth) {
        particles.append(std::max(0.0, now - double(birth) / perSecond), fastest, random.branch(birth), quads);
    }
}

void appendRibbon(const formats::M2Motion& motion, std::size_t ribbon, const ModelInstance& instance,
                  std::vector<Quad>& quads) {
    constexpr double kMostEdges = 256;
    const M2Ribbon& source = motion.ribbons[ribbon];
    const double life = edgeLifeSeconds(source);
    if (life <= 0 || source.edgesPerSecond <= 0) return;

    const TrackSampler now(motion.sequence, instance.time);
    const glm::vec4 colour(now.read(source.rgb, glm::vec3(1)), now.read(source.alpha, 1.F));
    const glm::vec4 cell = atlasCell(now.read(source.cell), source.rows, source.columns);
    const auto uAt = [&](double age) { return blendKeys(cell.x, cell.z, float(age / life)); };
    const double step = std::max(1.0 / source.edgesPerSecond, life / kMostEdges);
    const double newestAge = std::clamp(wrapTime(instance.time.loopsMs / 1000, step), 0.0, step);

    // The strip runs from an edge at the end of its life, through those laid at each step, to the emitter itself.
    double olderAge = life;
    std::array older = ribbonEdge(motion, source, instance, life);
    for (std::int64_t edge = floorToInt((life - newestAge) / step); edge >= -1; --edge) {
        const double age = std::max(0.0, newestAge + double(edge) * step);
        const std::array newer = ribbonEdge(motion, source, instance, age);
        const TrackSampler then(motion.sequence, instance.time.earlierBy(age * 1000));
        if (age < olderAge && then.read(source.visible, 1.F) != 0) {
            quads.push_back(
                {{newer[0], older[0], newer[1], older[1]}, {uAt(age), cell.y, uAt(olderAge), cell.w}, colour});
        }
        older = newer;
        olderAge = age;
    }
}

float effectsRangeYards(const formats::M2Motion& motion) {
    float range = 0;
    for (const M2Emitter& emitter : motion.emitters) range = std::max(range, emitterRangeYards(emitter));
    for (const M2Ribbon& ribbon : motion.ribbons) {
        const auto life = float(edgeLifeSeconds(ribbon));
        const float height = std::max(largestKey(ribbon.heightAbove), largestKey(ribbon.heightBelow));
        range = std::max(range, height + std::abs(ribbon.gravity) * life * life / 2);
    }
    return range;
}

}  // namespace skyproof::world
