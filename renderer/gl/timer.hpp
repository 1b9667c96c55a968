#pragma once

#include <optional>

#include "gl/objects.hpp"

namespace skyproof::gl {

/// Times the GPU's work. Returns none on a software device, since llvmpipe's timings are meaningless.
class Timer {
public:
    Timer() {
        if (!isSoftware()) query_.emplace(Kind::Query, GL_TIME_ELAPSED);
    }

    /// Calls `work`, and waits for the GPU to finish it.
    template <typename Work>
    std::optional<Milliseconds> time(const Work& work) {
        if (query_) glBeginQuery(GL_TIME_ELAPSED, query_->name());
        try {
            work();
        } catch (...) {
            endQuery();
            throw;
        }
        endQuery();
        glFinish();
        if (!query_) return std::nullopt;
        GLuint64 nanoseconds = 0;
        glGetQueryObjectui64v(query_->name(), GL_QUERY_RESULT, &nanoseconds);
        return std::chrono::nanoseconds(nanoseconds);
    }

private:
    void endQuery() const {
        if (query_) glEndQuery(GL_TIME_ELAPSED);
    }

    std::optional<Handle> query_;
};

}  // namespace skyproof::gl
