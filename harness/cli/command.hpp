// A command is plain data and one function. Only main.cpp knows the library that parses the command line.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace skyproof::cli {

/// A command returns Passed or Failed. An InputError becomes BadInput, and a MachineError becomes MachineFault.
enum class Exit { Passed = 0, Failed = 1, BadInput = 2, MachineFault = 3 };

enum class Count { Optional, Required, Any, OneOrMore };

struct Option {
    std::string name;   ///< "--out", "-o,--output", or without dashes for a positional: "MANIFEST".
    std::string value;  ///< What help calls its value, such as "DIR". Empty for a flag and for a positional.
    std::string help;
    Count count = Count::Optional;

    bool isPositional() const { return !name.starts_with('-'); }
    /// The option's key in `Arguments`: its last spelling, such as "--output".
    std::string key() const { return name.substr(name.rfind(',') + 1); }
};

using Options = std::vector<Option>;

/// Concatenates option lists. An option replaces an earlier one of the same name.
Options join(std::initializer_list<Options> lists);

/// The parsed command line. A malformed value is an InputError that names its option.
class Arguments {
public:
    void add(const std::string& key, std::vector<std::string> values);
    void remove(std::string_view key);

    bool has(std::string_view key) const { return values_.contains(key); }
    std::vector<std::string> all(std::string_view key) const;
    std::optional<std::string> text(std::string_view key) const;
    /// The value as a path, with a leading "~" expanded to the home folder.
    std::optional<std::filesystem::path> path(std::string_view key) const;
    std::vector<std::filesystem::path> paths(std::string_view key) const;
    std::optional<double> number(std::string_view key, double least, double most) const;
    std::optional<int> integer(std::string_view key, int least, int most) const;
    /// The value as a list of numbers, split at any of `separators`. `form`, such as "X,Y,Z", gives their count.
    std::optional<std::vector<double>> numbers(std::string_view key, std::string_view form,
                                               std::string_view separators = ",") const;

    /// A point as people write or paste one: "1,2,3", "1 2 3", "[1, 2, 3]" or "(1, 2, 3)". `form` is "X,Y,Z", or
    /// "X,Y[,Z]" if two numbers will do.
    std::optional<std::vector<double>> coordinates(std::string_view key, std::string_view form) const;

    /// Throws "KEY VALUE: expected WHAT".
    [[noreturn]] void refuse(std::string_view key, std::string_view expected) const;

private:
    std::map<std::string, std::vector<std::string>, std::less<>> values_;
};

/// Rejoins a point that was typed without quotes and split by the shell, such as `--position 1 2 3`.
std::vector<std::string> joinCoordinates(const std::vector<std::string>& words, const Options& options);

struct Example {
    std::string purpose;
    std::string arguments;  ///< What follows "skyproof COMMAND".
};

struct Command {
    std::string name, summary;
    Options options;
    std::vector<Example> examples;
    Exit (*run)(const Arguments&) = nullptr;
};

/// Every command, in the order that help lists them.
std::vector<Command> commands();

}  // namespace skyproof::cli
