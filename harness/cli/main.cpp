#include <algorithm>
#include <csignal>
#include <cstdio>
#include <new>

#include <CLI/CLI.hpp>
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <skyproof/error.hpp>

#include "cli/command.hpp"
#include "run/console.hpp"

namespace skyproof::cli {
namespace {

constexpr const char* kOverview = R"(Examples:
  Check the demo world against its goldens
    skyproof run manifests/demo.json
  Accept what changed
    skyproof approve skyproof-out/run
  Learn more about one command
    skyproof render --help

Exit codes:
  0  done, and everything passed
  1  something did not pass
  2  the command line or an input file is wrong
  3  the machine cannot do it)";

std::string examplesOf(const Command& command) {
    std::string text = "Examples:";
    for (const Example& example : command.examples) {
        text += fmt::format("\n  {}\n    skyproof {} {}", example.purpose, command.name, example.arguments);
    }
    return text;
}

void declare(CLI::App& parser, const Option& option) {
    if (option.value.empty() && !option.isPositional()) {
        parser.add_flag(option.name)->description(option.help)->disable_flag_override();
        return;
    }
    CLI::Option* declared = parser.add_option(option.name)->description(option.help)->type_name(option.value);
    declared->required(option.count == Count::Required || option.count == Count::OneOrMore);
    if (option.count == Count::Any || option.count == Count::OneOrMore) {
        // A repeatable option that took extra values would swallow the positionals after it.
        const bool takesSeveral = option.isPositional() || option.count == Count::OneOrMore;
        if (takesSeveral) declared->expected(1, -1);
        declared->take_all()->allow_extra_args(takesSeveral);
    }
}

Arguments argumentsOf(const CLI::App& parser, const Command& command) {
    Arguments arguments;
    for (const Option& option : command.options) {
        const auto& values = parser.get_option(option.key())->results();
        const bool single = option.count == Count::Optional || option.count == Count::Required;
        if (single && !option.value.empty() && values.size() > 1) {
            throw InputError(fmt::format("{} is given more than once", option.key()));
        }
        arguments.add(option.key(), values);
    }
    return arguments;
}

Exit dispatch(int argc, char** argv) {
    CLI::App parser(
        "Renders World of Warcraft 3.3.5a worlds without a display, and tells what a change did to the "
        "picture and to the frame times.",
        "skyproof");
    parser.set_version_flag("--version", "skyproof " SKYPROOF_VERSION);
    parser.require_subcommand(0, 1);
    parser.get_formatter()->column_width(34);
    parser.footer(kOverview);

    const std::vector<Command> all = commands();
    for (const Command& command : all) {
        CLI::App* subparser = parser.add_subcommand(command.name, command.summary)->footer(examplesOf(command));
        for (const Option& option : command.options) declare(*subparser, option);
    }

    std::vector<std::string> words(argv + 1, argv + argc);
    if (const auto named = std::ranges::find(all, words.empty() ? "" : words.front(), &Command::name);
        named != all.end()) {
        words = joinCoordinates(words, named->options);
    }
    try {
        std::ranges::reverse(words);  // CLI11 takes the arguments in reverse order.
        parser.parse(words);
    } catch (const CLI::Success& request) {
        return Exit(parser.exit(request));
    } catch (const CLI::ParseError& error) {
        const auto chosen = parser.get_subcommands();
        throw InputError(fmt::format("{}\nSee `skyproof {}--help`.", error.what(),
                                     chosen.empty() ? "" : chosen.front()->get_name() + " "));
    }
    for (const Command& command : all) {
        if (parser.got_subcommand(command.name)) {
            return command.run(argumentsOf(*parser.get_subcommand(command.name), command));
        }
    }
    run::note(parser.help());
    return Exit::BadInput;
}

/// Opens /dev/null read-only in place of each closed standard stream, so writes to it still fail. Otherwise the next
/// file opened would take the stream's descriptor and receive the program's output.
void occupyClosedStreams() {
    int descriptor = 0;
    while ((descriptor = open("/dev/null", O_RDONLY)) >= 0 && descriptor <= STDERR_FILENO) {
    }
    close(descriptor);
}

Exit complain(const char* message, Exit exit) {
    run::note(std::string("error: ") + message);
    return exit;
}

Exit guarded(int argc, char** argv) {
    try {
        occupyClosedStreams();
        const Exit exit = dispatch(argc, argv);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw MachineError("cannot write to standard output");
        return exit;
    } catch (const InputError& error) {
        return complain(error.what(), Exit::BadInput);
    } catch (const std::bad_alloc&) {
        return complain("out of memory", Exit::MachineFault);
    } catch (const std::exception& error) {
        return complain(error.what(), Exit::MachineFault);
    }
}

}  // namespace
}  // namespace skyproof::cli

int main(int argc, char** argv) {
    std::signal(SIGXFSZ, SIG_IGN);  // A file size limit then fails the write, as a full disk does.
    return int(skyproof::cli::guarded(argc, argv));
}
