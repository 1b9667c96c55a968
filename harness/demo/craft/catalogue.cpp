#include "demo/craft/catalogue.hpp"

#include <atomic>
#include <future>
#include <thread>

#include "files/files.hpp"

namespace skyproof::demo {

std::string Catalogue::add(const std::string& name, std::function<Bytes()> recipe) {
    files_.emplace_back(name, std::move(recipe));
    std::ranges::replace(files_.back().first, '\\', '/');
    return name;
}

std::string Catalogue::add(const std::string& name, Bytes content) {
    return add(name, [content = std::move(content)] { return content; });
}

std::string Catalogue::addTexture(const std::string& name, std::function<Canvas()> painter, Encoding encoding,
                                  Mips mips) {
    return add("Textures\\" + name + ".blp",
               [=, painter = std::move(painter)] { return encodeBlp(painter(), encoding, mips); });
}

void Catalogue::writeTo(const std::filesystem::path& folder) const {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        try {
            for (std::size_t i = next++; i < files_.size(); i = next++) {
                files::write(folder / files_[i].first, files_[i].second());
            }
        } catch (...) {
            next = files_.size();  // Stops the other threads.
            throw;
        }
    };
    std::vector<std::future<void>> threads(std::clamp(std::thread::hardware_concurrency(), 1U, 16U));
    for (auto& thread : threads) thread = std::async(std::launch::async, work);
    for (auto& thread : threads) thread.get();
}

}  // namespace skyproof::demo
