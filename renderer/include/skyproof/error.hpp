// What the library throws. Each message names its cause, and is fit to show to a user.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace skyproof {

/// An argument, a setting or a file is wrong.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// One of the world's files is damaged, or belongs to another version of the game.
class DataError : public InputError {
public:
    DataError(std::string file, const std::string& problem)
        : InputError(file + ": " + problem), file_(std::move(file)), problem_(problem) {}

    const std::string& file() const { return file_; }
    /// The message without the file's name.
    const std::string& problem() const { return problem_; }

private:
    std::string file_, problem_;
};

/// The machine cannot do it: no usable device, a lost context, a full disk.
class MachineError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace skyproof
