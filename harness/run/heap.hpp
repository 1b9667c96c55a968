#pragma once

#include <malloc.h>

namespace skyproof::run {

/// Returns the heap's free pages to the system. Tiles that come and go leave gaps, which add up over a long flight. The
/// library leaves this to its host, since it affects the whole process.
inline void trimHeap() {
    malloc_trim(0);
}

}  // namespace skyproof::run
