#include "report/inputs.hpp"

#include <cmath>
#include <set>

#include "report/input_shapes.hpp"
#include "serial/read.hpp"

namespace skyproof::report {
namespace {

bool isAlike(const serial::Json& a, const serial::Json& b) {
    if (a.is_number() && b.is_number()) {
        // Floats are stored to five decimals, and large ones have fewer significant decimals still.
        const double slack = 1.5e-5 + std::min(1e-6 * std::abs(a.get<double>()), 1e-3);
        return std::abs(a.get<double>() - b.get<double>()) <= slack;
    }
    if (a.is_array() && b.is_array()) return std::equal(a.begin(), a.end(), b.begin(), b.end(), isAlike);
    return a == b;
}

void addDifferences(const std::string& path, const serial::Json& before, const serial::Json& after,
                    std::vector<Difference>& found) {
    const std::string prefix = path.empty() ? "" : path + '.';
    if (before.is_object() && after.is_object()) {
        std::set<std::string> keys;
        for (const serial::Json* side : {&before, &after}) {
            for (const auto& item : side->items()) keys.insert(item.key());
        }
        for (const std::string& key : keys)
            addDifferences(prefix + key, before.value(key, serial::Json()), after.value(key, serial::Json()), found);
    } else if (serial::isListOfObjects(before) && before.size() == after.size()) {
        for (std::size_t i = 0; i < before.size(); ++i)
            addDifferences(prefix + std::to_string(i), before[i], after[i], found);
    } else if (!isAlike(before, after)) {
        const auto textOf = [](const serial::Json& value) { return value.is_null() ? "none" : serial::oneLine(value); };
        found.push_back({path, textOf(before), textOf(after)});
    }
}

template <typename Value>
std::vector<Difference> differencesAt(const std::string& path, const Value& before, const Value& after) {
    std::vector<Difference> found;
    addDifferences(path, serial::write(before), serial::write(after), found);
    return found;
}

}  // namespace

bool Difference::isIn(std::string_view member) const {
    return path.starts_with(member) && (path.size() == member.size() || path[member.size()] == '.');
}

std::vector<Difference> differences(const RenderInputs& before, const RenderInputs& after) {
    return differencesAt("", before, after);
}

std::vector<Difference> differences(const Look& before, const Look& after) {
    return differencesAt("", before, after);
}

std::vector<Difference> differences(const Entity& before, const Entity& after) {
    return differencesAt("", before, after);
}

std::vector<Difference> differences(const SkyFrame& before, const SkyFrame& after) {
    return differencesAt("sky", before, after);
}

SkyFrame asStored(const SkyFrame& sky) {
    SkyFrame result;
    serial::read(serial::write(sky), result);
    return result;
}

}  // namespace skyproof::report
