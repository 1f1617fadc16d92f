// gridroute completion: scripts for bash, zsh and fish.
#include <array>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "command_line/help.hpp"
#include "commands/commands.hpp"
#include "output/output.hpp"
#include "problems/problem.hpp"

namespace gridroute::app {
namespace {

// The fixed words that a shell can offer, with spaces between them.
std::string offered_words(const Option& option) {
  std::vector<std::string_view> words;
  if (option.type == Type::choice) words = option.choices();
  if (option.type == Type::problem) words = problems::problem_ids();
  return fmt::format("{}", fmt::join(words, " "));
}

// `text` for use between single quotes, with a backslash before each of `special`.
std::string shell_quoted(std::string_view text, std::string_view special = {}) {
  std::string quoted;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) quoted += '\\';
    quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  }
  return quoted;
}

// Bash splits words at '=', so the option that owns a value may stand up to three words back.
constexpr std::string_view kBashScript = R"(
_gridroute() {
  local cur=${COMP_WORDS[COMP_CWORD]} options='' option='' place=0 word i
  local -A takes=()
  local -a places=()
  _gridroute_table "${COMP_WORDS[1]}"
  for ((i = 2; i < COMP_CWORD; i++)); do
    word=${COMP_WORDS[i]}
    if [[ $word == -- ]]; then
      compopt -o default 2>/dev/null
      return
    elif [[ $word == = ]]; then
      option=${option:-=}
    elif [[ -n $option ]]; then
      option=''
    elif [[ -n $word && -n ${takes[$word]+set} ]]; then
      option=$word
    elif [[ $word != -?* ]]; then
      place=$((place + 1))
    fi
  done
  [[ $cur == = ]] && cur=''

  local offer=${places[place]-}
  if ((COMP_CWORD == 1)); then
    offer=$(_gridroute_commands)
  elif [[ -n $option ]]; then
    offer=${takes[$option]-}
  elif [[ $cur == -* || -z $offer ]]; then
    offer="$options --help"
  fi
  if [[ $offer == :problems* ]]; then
    compopt -o default 2>/dev/null
    offer=${offer#:problems}
  fi
  case $offer in
    :files) compopt -o default 2>/dev/null ;;
    :folders) compopt -o dirnames 2>/dev/null ;;
    *) while read -r word; do COMPREPLY+=("$word"); done < <(compgen -W "$offer" -- "$cur") ;;
  esac
  return 0
}

complete -F _gridroute gridroute
)";

std::string bash_offer(const Option& option) {
  if (option.type == Type::file) return ":files";
  if (option.type == Type::folder) return ":folders";
  return (option.type == Type::problem ? "':problems " : "'") + offered_words(option) + "'";
}

std::string bash_script(const std::vector<Command>& commands) {
  std::string names;
  std::string table;
  for (const Command& command : commands) {
    names += fmt::format("{} ", command.name);
    std::vector<std::string> options;
    std::vector<std::string> takes;
    std::vector<std::string> places;
    for (const Option& option : command.options) {
      for (const std::string& name : names_of(option)) {
        options.push_back(name);
        if (option.value.empty()) continue;
        takes.push_back(fmt::format("[{}]={}", name, bash_offer(option)));
      }
    }
    places.reserve(command.positionals.size());
    for (const Option& positional : command.positionals) {
      places.push_back(bash_offer(positional));
    }
    table += fmt::format(
        "    {})\n      options='{}'\n      takes=({})\n      places=({})\n      ;;\n",
        command.name, fmt::join(options, " "), fmt::join(takes, " "), fmt::join(places, " "));
  }
  return fmt::format(
      "# Completion of gridroute for bash.\n\n"
      "_gridroute_commands() {{\n  echo '{}--help --version'\n}}\n\n"
      "_gridroute_table() {{\n  case $1 in\n{}  esac\n}}\n{}",
      names, table, kBashScript);
}

constexpr std::string_view kZshScript = R"(#compdef gridroute

_gridroute() {{
  if ((CURRENT == 2)); then
    local -a commands=(
{}      '--help:print help'
      '--version:print the release'
    )
    _describe command commands
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
{}  esac
}}

if [[ $funcstack[1] == _gridroute ]]; then
  _gridroute "$@"
else
  compdef _gridroute gridroute
fi
)";

std::string zsh_value(const Option& option) {
  std::string action = "(" + offered_words(option) + ")";
  if (option.type == Type::problem) action = "{compadd " + offered_words(option) + "; _files}";
  if (action == "()") action = " ";
  if (option.type == Type::file) action = "_files";
  if (option.type == Type::folder) action = "_files -/";
  return fmt::format(":{}:{}", shell_quoted(option.value.empty() ? option.name : option.value, ":"),
                     action);
}

std::string zsh_script(const std::vector<Command>& commands) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    names += fmt::format("      '{}:{}'\n", command.name, shell_quoted(command.summary));
    std::vector<std::string> specs = {"--help[Print help]"};
    for (const Option& option : command.options) {
      for (const std::string& name : names_of(option)) {
        specs.push_back(fmt::format("{}{}[{}]{}", option.repeats ? "*" : "", name,
                                    shell_quoted(option.sentence(), "[]:\\"),
                                    option.value.empty() ? "" : zsh_value(option)));
      }
    }
    for (const Option& positional : command.positionals) {
      specs.push_back(zsh_value(positional));
    }
    if (!command.trailing.name.empty()) specs.push_back("*" + zsh_value(command.trailing));
    cases += fmt::format("    {})\n      _arguments -S \\\n        '{}'\n      ;;\n", command.name,
                         fmt::join(specs, "' \\\n        '"));
  }
  return fmt::format(kZshScript, names, cases);
}

std::string fish_offer(const Option& option) {
  if (option.type == Type::file) return " -F";
  if (option.type == Type::folder) return " -a '(__fish_complete_directories)'";
  const std::string words = offered_words(option);
  return (option.type == Type::problem ? " -F" : "") + (words.empty() ? "" : " -a '" + words + "'");
}

std::string fish_script(const std::vector<Command>& commands) {
  std::string script =
      "# Completion of gridroute for fish.\n"
      "complete -c gridroute -f\n"
      "complete -c gridroute -s h -l help -d 'Print help'\n"
      "complete -c gridroute -n __fish_use_subcommand -l version -d 'Print the release'\n";
  for (const Command& command : commands) {
    script += fmt::format("\ncomplete -c gridroute -n __fish_use_subcommand -a {} -d '{}'\n",
                          command.name, shell_quoted(command.summary));
    const std::string within =
        fmt::format("complete -c gridroute -n '__fish_seen_subcommand_from {}'", command.name);
    for (const Option& positional : command.positionals) {
      script += within + fish_offer(positional) + "\n";
    }
    if (!command.trailing.name.empty()) script += within + " -F\n";
    for (const Option& option : command.options) {
      script += fmt::format("{} -l {}", within, option.name);
      if (names_of(option).size() > 1) script += " -s " + names_of(option)[0].substr(1);
      if (!option.value.empty()) {
        const bool takes_files = option.type == Type::file || option.type == Type::problem;
        script += (takes_files ? " -r" : " -x") + fish_offer(option);
      }
      script += fmt::format(" -d '{}'\n", shell_quoted(option.sentence(), "\\"));
    }
  }
  return script;
}

Exit run_completion(const Arguments& arguments) {
  constexpr std::array kScripts = {bash_script, zsh_script, fish_script};
  print(kScripts.at(arguments.whole("SHELL").value_or(0))(all_commands()));
  return Exit::ok;
}

}  // namespace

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
