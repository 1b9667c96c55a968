// Options that several commands take, each group with the function that reads it.
#pragma once

#include "cli/command.hpp"
#include "manifest/load.hpp"
#include "run/headless_renderer.hpp"

namespace skyproof::cli {

/// --data and --overlay.
Options dataOptions();
/// Reads --data and --overlay, and --golden if the command has it.
manifest::PathOverrides pathsFrom(const Arguments& arguments);
/// The field overrides given with --set.
std::vector<manifest::FieldOverride> assignmentsFrom(const Arguments& arguments);

/// The options that describe a VIEW: MANIFEST NAME, flags, or both. They include the data options.
Options viewOptions();
/// A manifest whose only checkpoint is the view that the arguments describe.
manifest::Manifest viewFrom(const Arguments& arguments);

/// --device, --workers and --shaders.
Options drawOptions();
run::DrawOptions drawOptionsFrom(const Arguments& arguments);

/// Reads "32,48", or "32_48" as in a file's name.
std::optional<TileKey> tileNamed(std::string_view text);

}  // namespace skyproof::cli
