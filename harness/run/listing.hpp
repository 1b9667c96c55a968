#pragma once

#include <string>

#include "manifest/manifest.hpp"

namespace skyproof::run {

/// What `list --json` prints: the budgets, and each checkpoint with its view resolved against the world.
std::string listingOf(const manifest::Manifest& manifest);

}  // namespace skyproof::run
