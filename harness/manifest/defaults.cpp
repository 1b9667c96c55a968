#include "manifest/defaults.hpp"

#include <algorithm>

#include "manifest/checkpoint_json.hpp"

namespace skyproof::manifest {
namespace {

/// Whether a default is read again for each checkpoint, because the field is required or its meaning depends on other
/// fields. All such fields are small.
bool isReadForEachCheckpoint(std::string_view field) {
    constexpr auto kFields = std::to_array<std::string_view>(
        {"name", "map", "position", "aboveGround", "pose", "gameTime", "secondsPerDay"});
    return std::ranges::count(kFields, field) > 0;
}

/// A wrong value is a mistake even if every checkpoint replaces it.
void reportWrongValues(const formats::JsonProblems& problems, const Node& defaults) {
    std::ranges::copy_if(problems, std::back_inserter(defaults.problems()),
                         [](const formats::JsonProblem& problem) { return problem.message.starts_with("must be"); });
}

}  // namespace

Defaults::Defaults(const std::optional<Node>& node, std::filesystem::path folder, std::span<const NamedBudget> budgets)
    : folder_(std::move(folder)), budgets_(budgets) {
    if (!node) return;
    if (!node->json().is_object()) {
        node->expected("an object of checkpoint fields");
        return;
    }
    checkLayer(*node);
    fields_ = node->json();

    nlohmann::json forEach = nlohmann::json::object();
    for (const auto& field : fields_.items()) {
        if (isReadForEachCheckpoint(field.key())) {
            forEach[field.key()] = field.value();
            continue;
        }
        formats::JsonProblems& problems = problemsIfInherited_[field.key()];
        readFields({nlohmann::json::object({{field.key(), field.value()}}), node->path(), problems}, folder_, budgets_,
                   inherited_);
        reportWrongValues(problems, *node);
    }

    formats::JsonProblems problems;
    Checkpoint unused;
    readFields({forEach, node->path(), problems}, folder_, budgets_, unused);
    reportWrongValues(problems, *node);
}

Checkpoint Defaults::apply(const Node& own) {
    nlohmann::json lower = nlohmann::json::object();
    for (const auto& field : fields_.items()) {
        const bool isOverridden = own.json().contains(field.key());
        // A list is replaced whole, so it need not be copied to be laid under the checkpoint's own.
        if (isReadForEachCheckpoint(field.key()) || (isOverridden && !field.value().is_array())) {
            lower[field.key()] = field.value();
        } else if (!isOverridden) {
            std::ranges::move(std::exchange(problemsIfInherited_[field.key()], {}), std::back_inserter(own.problems()));
        }
    }
    checkLayer(own);
    return checkpointFrom({layered(std::move(lower), own.json()), own.path(), own.problems()}, folder_, budgets_,
                          inherited_);
}

}  // namespace skyproof::manifest
