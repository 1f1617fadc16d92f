// gridroute completion: scripts for bash, zsh and fish. Each asks the program what to offer, and
// gets a line for each word, with a tab before its meaning; or ":files", or ":folders".
#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "command_line/help.hpp"
#include "commands/commands.hpp"
#include "output/output.hpp"
#include "problems/problem.hpp"

namespace gridroute::app {
namespace {

constexpr std::array kScripts = {
    R"sh(_gridroute() {
  local word
  while IFS=$'\t' read -r word _; do
    case $word in
      :files) compopt -o default 2>/dev/null ;;
      :folders) compopt -o dirnames 2>/dev/null ;;
      *) COMPREPLY+=("$word") ;;
    esac
  done < <("${COMP_WORDS[0]/#\~/$HOME}" --complete "${COMP_WORDS[@]:1:COMP_CWORD}")
}
complete -F _gridroute gridroute
)sh",
    R"sh(#compdef gridroute
_gridroute() {
  local -a lines=("${(@f)$(${~words[1]} --complete "${(@Q)words[2,CURRENT]}")}")
  local -a offers=(${${lines:#:*}/$'\t'/:})
  _describe gridroute offers
  (($lines[(I):files])) && _files
  (($lines[(I):folders])) && _files -/
  return 0
}
if [[ $funcstack[1] == _gridroute ]]; then _gridroute "$@"; else compdef _gridroute gridroute; fi
)sh",
    R"sh(function __gridroute
  set -l words (commandline -opc) "$(commandline -ct)"
  for line in ($words[1] --complete $words[2..])
    switch $line
      case :files; __fish_complete_path $words[-1]
      case :folders; __fish_complete_directories $words[-1]
      case '*'; echo $line
    end
  end
end
complete -c gridroute -f -a '(__gridroute)'
)sh"};

/// What the word after `typed` is a value of, if anything. `typed` follows the command's name.
const Option* next_value(const Command& command, std::span<const std::string> typed) {
  const Option* owner = nullptr;
  std::size_t place = 0;
  for (const std::string& word : typed) {
    if (word == "--") return &command.trailing;
    if (std::exchange(owner, nullptr) != nullptr) continue;
    if (word.size() < 2 || word[0] != '-') ++place;
    for (const Option& row : command.options) {
      if (row.type != Type::flag && std::ranges::count(names_of(row), word) > 0) owner = &row;
    }
  }
  return owner == nullptr && place < command.positionals.size() ? &command.positionals[place]
                                                                : owner;
}

Exit run_completion(const Arguments& arguments) {
  print(kScripts.at(arguments.whole("SHELL").value_or(0)));
  return Exit::ok;
}

}  // namespace

std::string completions(std::vector<std::string> words) {
  // Bash makes a word of the '=' in --name=value.
  const std::string begun = words.back() == "=" ? "" : words.back();
  words.pop_back();
  std::erase(words, "=");
  std::string lines;
  const auto offer = [&](std::string_view word, std::string_view meaning = {}) {
    if (word.starts_with(begun))
      lines += fmt::format("{}{}{}\n", word, meaning.empty() ? "" : "\t", meaning);
  };
  for (const Command& command : all_commands()) {
    if (words.empty()) offer(command.name, command.summary);
    if (words.empty() || words[0] != command.name) continue;
    const Option* value = next_value(command, std::span(words).subspan(1));
    if (value == nullptr || begun.starts_with('-')) {
      for (const Option& row : command.options) offer(names_of(row).back(), row.help);
      offer("--help");
    } else if (value->type == Type::choice || value->type == Type::problem) {
      for (const auto word :
           value->type == Type::choice ? value->choices() : problems::problem_ids())
        offer(word);
    }
    if (value != nullptr && value->type >= Type::file)
      lines += value->type == Type::folder ? ":folders\n" : ":files\n";
  }
  return lines;
}

Command completion_command() {
  return {
      .name = "completion",
      .summary = "print a shell's completion script",
      .examples = {{"completion bash >> ~/.bash_completion", "Complete commands in bash"},
                   {"completion fish | source", "Complete them in this fish session"}},
      .positionals =
          {option("SHELL", Type::choice, "bash|zsh|fish", "One of bash, zsh and fish").required()},
      .run = run_completion};
}

}  // namespace gridroute::app
