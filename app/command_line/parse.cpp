// The only file that includes CLI11, which is slow to compile.
#include "command_line/parse.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "command_line/help.hpp"
#include "commands/commands.hpp"
#include "text/wording.hpp"

namespace gridroute::app {
namespace {

/// CLI11's page, with wrapped lines. The description holds the usage, after the examples.
class HelpLayout : public CLI::Formatter {
 public:
  HelpLayout() { label("Positionals", "Arguments"); }

  std::string make_description(const CLI::App* app) const override {
    return app->get_description();
  }
  std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override {
    return "";
  }
  std::string make_subcommand(const CLI::App* app) const override {
    return hanging("  " + app->get_name(), 14, app->get_description());
  }
  std::string make_option(const CLI::Option* option, bool /*is_positional*/) const override {
    return hanging("  " + option->get_option_text(), 24, option->get_description());
  }
};

/// CLI11 leaves two empty lines between groups.
std::string page_of(const CLI::App& parser) {
  std::string page = parser.help() + "\n";
  for (std::size_t at = 0; (at = page.find("\n\n\n", at)) != std::string::npos;) page.erase(at, 1);
  page.pop_back();
  return page;
}

std::string opening(const std::string& name, std::string_view summary,
                    std::span<const Example> examples, const std::string& form) {
  std::string text = name + ": " + std::string(summary) + "\n\nExamples:\n";
  for (const Example& example : examples)
    text += "  gridroute " + std::string(example.command) + "\n" + hanging("", 6, example.purpose);
  return text + "\nUsage: " + form + "\n";
}

std::string program_help(CLI::App& parser, std::span<const Command> commands) {
  parser.description(
      opening("gridroute", kProgramSummary, kProgramExamples, "gridroute COMMAND [arguments]"));
  parser.get_help_ptr()
      ->group("Options")
      ->description("Print this help; after a command, its own")
      ->option_text("-h, --help");
  parser.add_flag("--version")->description("Print the release")->option_text("--version");
  for (const Command& command : commands)
    parser.add_subcommand(std::string(command.name), std::string(command.summary))
        ->group("Commands");
  std::string text = page_of(parser) + "\nExit status:\n";
  for (const Definition& status : kExitStatuses)
    text += hanging("  " + std::string(status.term), 5, status.meaning);
  return text;
}

std::string command_help(CLI::App& parser, const Command& command) {
  std::string text = opening("gridroute " + std::string(command.name), command.summary,
                             command.examples, usage(command));
  for (const std::string& paragraph : split(command.description, '\n'))
    text += "\n" + hanging("", 0, paragraph);
  if (const std::string name(command.trailing.name); !name.empty())
    parser.add_option(name)->description(std::string(command.trailing.help))->option_text(name);
  return page_of(*parser.description(text));
}

const CLI::Option* declare(CLI::App& parser, const Option& option) {
  const std::string names = fmt::format("{}", fmt::join(names_of(option), ", "));
  const bool is_long = names.size() + option.value.size() >= kHelpWidth - 2;
  return (option.type == Type::flag ? parser.add_flag(names)->disable_flag_override()
                                    : parser.add_option(names)->take_all())
      ->group(heading_of(option))
      ->option_text(names + (is_long                ? " NAME"
                             : option.value.empty() ? ""
                                                    : " " + std::string(option.value)))
      ->description(option_help(option) +
                    (is_long ? fmt::format(": {}", fmt::join(option.choices(), ", ")) : ""));
}

Invocation parse_command(CLI::App& parser, const Command& command, std::vector<std::string> words) {
  const auto refuse = [&](const std::string& cause) {
    throw InputError(cause + " (see 'gridroute " + std::string(command.name) + " --help')");
  };
  Invocation call{&command};
  if (!command.trailing.name.empty()) {
    const auto dashes = std::ranges::find(words, "--");
    for (auto word = dashes; word != words.end() && ++word != words.end();)
      call.arguments.read(command.trailing, *word);
    words.erase(dashes, words.end());
  }
  std::vector<std::pair<const Option*, const CLI::Option*>> declared;
  std::vector<std::string> flags;
  for (const Option& word : command.positionals) {
    const std::string name(word.name);
    declared.emplace_back(
        &word, parser.add_option(name)->description(std::string(word.help))->option_text(name));
  }
  for (const Option& row : command.options) {
    declared.emplace_back(&row, declare(parser, row));
    flags.push_back(names_of(row).back());
  }
  try {
    parser.allow_extras()->parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::CallForHelp&) {
    return {.reply = command_help(parser, command)};
  } catch (const CLI::ArgumentMismatch&) {
    for (const auto& [row, parsed] : declared) {
      if (row->type == Type::flag &&
          std::ranges::any_of(words, [name = parsed->get_name() + "="](const std::string& word) {
            return word.starts_with(name);
          }))
        refuse(parsed->get_name() + " takes no value");
    }
    refuse(text::printable(words.back()) + " needs a value");
  } catch (const CLI::ParseError& error) {
    refuse(error.what());
  }

  const std::vector<std::string> left = parser.remaining();
  for (const std::string& word : left) {
    const std::string name = word.substr(0, word.find('='));
    if (word.size() > 1 && word[0] == '-' && word != "--")
      refuse("unknown option " + text::excerpt(name) +
             text::did_you_mean(name, std::vector<std::string_view>(flags.begin(), flags.end())));
  }
  if (!command.trailing.name.empty() && !call.arguments.has(command.trailing.name) &&
      (parser.remaining_size() > 0 || declared[command.positionals.size() - 1].second->empty()))
    refuse("-- " + std::string(command.trailing.name) + " is missing; the form is " +
           usage(command));
  if (parser.remaining_size() > 0)
    refuse("unexpected argument " + text::excerpt(left[left[0] == "--" ? 1 : 0]));
  for (const auto& [row, parsed] : declared) {
    if (row->is_required && parsed->empty()) refuse(parsed->get_name() + " is missing");
    if (parsed->count() > 1 && !row->repeats && row->type != Type::flag)
      refuse(parsed->get_name() + " is given more than once");
    for (const std::string& value : parsed->results()) call.arguments.read(*row, value);
  }
  return call;
}

}  // namespace

Invocation parse(std::span<const Command> commands, std::vector<std::string> words) {
  CLI::App parser;
  parser.formatter(std::make_shared<HelpLayout>())->get_help_ptr()->group("");
  const bool asks_for_help =
      words.empty() || words[0] == "--help" || words[0] == "-h" || words[0] == "help";
  if (asks_for_help && words.size() < 2) return {.reply = program_help(parser, commands)};
  if (asks_for_help) words = {words[1], "--help"};
  if (words[0] == "--version") return {.reply = "gridroute " + std::string(version()) + "\n"};
  if (words[0] == "--complete" && words.size() > 1)
    return {.reply = completions({words.begin() + 1, words.end()})};
  std::vector<std::string_view> names;
  for (const Command& command : commands) {
    if (command.name == words[0])
      return parse_command(parser, command, {words.begin() + 1, words.end()});
    names.push_back(command.name);
  }
  throw InputError("unknown command " + text::excerpt(words[0]) +
                   text::did_you_mean(words[0], names) + " (see 'gridroute --help')");
}

}  // namespace gridroute::app
