#pragma once

#include "cli/command.hpp"
#include "manifest/manifest.hpp"

namespace skyproof::cli {

/// --region and --mask.
Options areaOptions();
/// Returns `area` with its region and mask replaced by --region and --mask, where given.
manifest::Area areaFrom(const Arguments& arguments, manifest::Area area = {});

}  // namespace skyproof::cli
