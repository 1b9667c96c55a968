#pragma once

#include "cli/command.hpp"
#include "manifest/manifest.hpp"

namespace skyproof::cli {

/// --region and --mask.
Options areaOptions();
/// They replace the parts of `area` that they name.
manifest::Area areaFrom(const Arguments& arguments, manifest::Area area = {});

}  // namespace skyproof::cli
