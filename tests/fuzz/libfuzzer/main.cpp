// skyproof_fuzz [LIBFUZZER_OPTION...] CORPUS, for the target that SKYPROOF_FUZZ_TARGET names. Without that, it lists
// the targets. ci/fuzz builds and runs it.

#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "files/files.hpp"
#include "fuzz/target.hpp"

namespace {

const skyproof::fuzz::Target* chosen = nullptr;

}  // namespace

/// Adds the seeds to the corpus, if the last argument is its folder.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    using namespace skyproof;
    const char* name = std::getenv("SKYPROOF_FUZZ_TARGET");
    if (name == nullptr) {
        for (const fuzz::Target& target : fuzz::allTargets()) std::cout << target.name << '\n';
        std::exit(0);
    }
    chosen = &fuzz::targetNamed(name);
    const std::filesystem::path corpus = (*arguments)[*count - 1];
    if (!is_directory(corpus)) return 0;
    for (int i = 0; const fuzz::Bytes& seed : fuzz::seedsOf(*chosen)) {
        files::write(corpus / ("seed-" + std::to_string(i++)), seed);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    skyproof::fuzz::attempt(*chosen, std::as_bytes(std::span(data, size)));
    return 0;
}
