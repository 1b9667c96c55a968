#include "gl/timer.hpp"

namespace skyproof::gl {

void Timer::start() {
    names_.clear();
    stamp(0);
}

void Timer::end(std::string_view name) {
    names_.push_back(name);
    stamp(names_.size());
}

void Timer::stamp(std::size_t index) {
    if (index == queries_.size()) queries_.emplace_back(Kind::Query, GL_TIMESTAMP);
    glQueryCounter(queries_[index].name(), GL_TIMESTAMP);
}

std::vector<Section> Timer::sections() const {
    const auto timeAt = [&](std::size_t index) {
        GLint64 nanoseconds = 0;
        glGetQueryObjecti64v(queries_[index].name(), GL_QUERY_RESULT, &nanoseconds);
        return std::chrono::nanoseconds(nanoseconds);
    };
    std::vector<Section> sections(names_.size());
    for (std::size_t i = 0; i < names_.size(); ++i)
        sections[i] = {names_[i], timeAt(i) - timeAt(0), timeAt(i + 1) - timeAt(i)};
    return sections;
}

}  // namespace skyproof::gl
