// gridroute manual: the man page, in roff.
#include <span>
#include <string>

#include <fmt/format.h>

#include <gridroute/solve.hpp>

#include "command_line/help.hpp"
#include "commands/commands.hpp"
#include "output/output.hpp"

namespace gridroute::app {
namespace {

std::string roff(std::string_view text) {
  // A line that starts with a full stop or an apostrophe would be a request.
  std::string escaped = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) {
    if (c == '\\') {
      escaped += "\\e";
    } else if (c == '-') {
      escaped += "\\-";
    } else if (c == '\'') {
      escaped += "\\(aq";
    } else {
      escaped += c;
    }
  }
  return escaped;
}

std::string bold(std::string_view text) { return fmt::format("\\fB{}\\fR", roff(text)); }
std::string italic(std::string_view text) { return fmt::format("\\fI{}\\fR", roff(text)); }

std::string roff_item(std::string_view term, std::string_view meaning) {
  return fmt::format(".TP\n{}\n{}\n", term, roff(meaning));
}

std::string roff_examples(std::span<const Example> examples) {
  std::string text;
  for (const Example& example : examples) {
    text += roff_item(bold(fmt::format("gridroute {}", example.command)), example.purpose);
  }
  return text;
}

std::string roff_definitions(std::span<const Definition> definitions) {
  std::string text;
  for (const Definition& entry : definitions) text += roff_item(bold(entry.term), entry.meaning);
  return text;
}

std::string roff_option(const Option& option) {
  std::string term;
  for (const std::string& name : names_of(option)) term += (term.empty() ? "" : ", ") + bold(name);
  if (!option.value.empty()) term += " " + italic(option.value);
  return roff_item(term, option_help(option));
}

std::string roff_command(const Command& command) {
  std::string text = fmt::format(".SS \"{}: {}\"\n{}\n", command.name, roff(command.summary),
                                 bold(usage(command)));
  for (const std::string& paragraph : split(command.description, '\n'))
    text += fmt::format(".PP\n{}\n", roff(paragraph));
  for (const Option& word : command.positionals) text += roff_item(italic(word.name), word.help);
  if (!command.trailing.name.empty())
    text += roff_item(italic(command.trailing.name), command.trailing.help);
  std::string heading;
  for (const Option& row : command.options) {
    if (heading != heading_of(row))
      text += fmt::format(".PP\n{}:\n", roff(heading = heading_of(row)));
    text += roff_option(row);
  }
  return text + ".PP\nExamples:\n" + roff_examples(command.examples);
}

Exit run_manual(const Arguments& /*arguments*/) {
  print(fmt::format(".TH GRIDROUTE 1 \"\" \"gridroute {}\" \"User Commands\"\n", version()));
  print(fmt::format(".SH NAME\ngridroute \\- {}\n.SH SYNOPSIS\n", kProgramSummary));
  const std::vector<Command> commands = all_commands();
  for (const Command& command : commands) print(bold(usage(command)) + "\n.br\n");
  print(bold("gridroute --help") + " | " + bold("--version") + "\n");
  print(".SH EXAMPLES\n" + roff_examples(kProgramExamples) + ".SH COMMANDS\n");
  for (const Command& command : commands) print(roff_command(command));
  print(".SH \"EXIT STATUS\"\n" + roff_definitions(kExitStatuses));
  print(".SH ENVIRONMENT\n" + roff_definitions(kEnvironment));
  return Exit::ok;
}

}  // namespace

Command manual_command() {
  return {.name = "manual",
          .summary = "print the man page",
          .examples = {{"manual | man -l -", "Read it without installing it"}},
          .run = run_manual};
}

}  // namespace gridroute::app
