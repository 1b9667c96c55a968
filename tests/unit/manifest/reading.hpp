#pragma once

#include <string>
#include <string_view>

#include <skyproof/error.hpp>

#include "manifest/load.hpp"
#include "support/files.hpp"

namespace skyproof::test {

/// What is wrong with a manifest of this text, which is named suite.json. Empty if nothing is.
inline std::string problemsIn(std::string_view text) {
    static const ScratchFolder folder;
    std::filesystem::remove(folder.path() / "suite.json");  // Writing over a file waits for the disk.
    try {
        manifest::load(folder.put("suite.json", text));
    } catch (const InputError& error) {
        return error.what();
    }
    return "";
}

}  // namespace skyproof::test
