#pragma once

#include <cstddef>
#include <new>

#include <sys/mman.h>

namespace skyproof::world {

/// Takes memory straight from the system, and gives it straight back. Arrays of megabytes that come and go with tiles
/// would otherwise leave ever more gaps in the workers' heaps over a long flight.
template <typename T>
struct PageAllocator {
    using value_type = T;

    T* allocate(std::size_t count) {
        void* pages = mmap(nullptr, count * sizeof(T), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (pages == MAP_FAILED) throw std::bad_alloc();
        return static_cast<T*>(pages);
    }
    void deallocate(T* pages, std::size_t count) { munmap(pages, count * sizeof(T)); }

    friend bool operator==(PageAllocator, PageAllocator) = default;
};

}  // namespace skyproof::world
