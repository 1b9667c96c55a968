#include <fmt/core.h>

#include "cli/command.hpp"

namespace skyproof::cli {
namespace {

std::string flagsOf(const Command& command) {
    std::string flags = "--help";
    for (const Option& option : command.options) {
        if (!option.isPositional()) flags += " " + option.key();
    }
    return flags;
}

/// Whatever is not a command or a flag is left to the shell, which offers files.
void printBashCompletion() {
    std::string names, cases;
    for (const Command& command : commands()) {
        names += command.name + " ";
        cases += fmt::format("        {}:-*) words='{}' ;;\n", command.name, flagsOf(command));
    }
    fmt::print(R"(_skyproof() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} words=
    case ${{COMP_WORDS[1]}}:$word in
{}    esac
    ((COMP_CWORD > 1)) || words='{}--help --version'
    COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _skyproof skyproof
)",
               cases, names);
}

std::string quotedForFish(std::string_view text) {
    std::string quoted = "'";
    for (const char letter : text)
        quoted += letter == '\'' || letter == '\\' ? std::string{'\\', letter} : std::string{letter};
    return quoted + "'";
}

void printFishCompletion() {
    for (const Command& command : commands()) {
        fmt::print("complete -c skyproof -f -n __fish_use_subcommand -a {} -d {}\n", command.name,
                   quotedForFish(command.summary));
        for (const Option& option : command.options) {
            if (option.isPositional()) continue;
            fmt::print("complete -c skyproof -n '__fish_seen_subcommand_from {}' -l {}{} -d {}\n", command.name,
                       option.key().substr(2), option.value.empty() ? "" : " -r", quotedForFish(option.help));
        }
    }
}

Exit printCompletion(const Arguments& arguments) {
    const std::string shell = *arguments.text("SHELL");
    if (shell == "fish") {
        printFishCompletion();
    } else if (shell == "bash" || shell == "zsh") {
        if (shell == "zsh") fmt::print("autoload -U +X bashcompinit && bashcompinit\n");
        printBashCompletion();
    } else {
        arguments.refuse("SHELL", "bash, zsh or fish");
    }
    return Exit::Passed;
}

}  // namespace

Command completionCommand() {
    return {"completion",
            "Print a script that completes commands and flags in a shell",
            {{"SHELL", "", "bash, zsh or fish", Count::Required}},
            {{"Keep it where bash finds it", "bash > ~/.local/share/bash-completion/completions/skyproof"}},
            printCompletion};
}

}  // namespace skyproof::cli
