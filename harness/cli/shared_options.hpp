// Options that several commands take, each group with the function that reads it.
#pragma once

#include "cli/command.hpp"
#include "manifest/load.hpp"
#include "run/headless_renderer.hpp"

namespace skyproof::cli {

/// --data and --overlay.
Options dataOptions();
/// Also takes --golden, where the command has it.
manifest::PathOverrides pathsFrom(const Arguments& arguments);
/// Those of --set.
std::vector<manifest::FieldOverride> assignmentsFrom(const Arguments& arguments);

/// A VIEW: MANIFEST NAME, or flags, or both. It includes the data options.
Options viewOptions();
/// A manifest of that one checkpoint.
manifest::Manifest viewFrom(const Arguments& arguments);

/// --device, --workers and --shaders.
Options drawOptions();
run::DrawOptions drawOptionsFrom(const Arguments& arguments);

}  // namespace skyproof::cli
