#include "controls.hpp"

namespace gridroute::playground {
namespace {

/// A link knows a rule by its flag.
std::string flag_of(const core::Option& option) { return "--" + std::string(option.name); }

/// What fits in a control.
std::string shown(const core::Option& option, const Rules& rules) {
  return option.get(rules) == kInfinity ? "any" : option.text_of(option.get(rules));
}

std::string name_on_page(const Mention& mention) {
  if (mention.option == "closed") return "“Cells that close”";
  const core::Option* option = core::find_option(mention.option);
  if (option == nullptr || (option->fronts & core::kPlayground) == 0)
    return mention.lead.empty() ? "the " + std::string(mention.option) : "";
  // The box for reading a file takes flags.
  if (option->label.empty()) return request::as_flags(mention);
  return "“" + std::string(option->label) +
         (mention.values.empty() ? "" : ": " + mention.values[0]) + "”";
}

}  // namespace

Json controls() {
  Json all = Json::array();
  for (const core::Option& option : core::kOptions) {
    if (option.label.empty()) continue;
    Json takes;
    if (option.is_number() || option.type == core::Type::size) takes = shown(option, {});
    if (option.type == core::Type::choice) takes = option.choices();
    if (option.name == "holding") takes = {"a", "b", "ab"};
    all.push_back({{"flag", flag_of(option)},
                   {"label", option.label},
                   {"help", option.help},
                   {"takes", takes},
                   {"isText", option.type == core::Type::size},
                   {"isBudget", option.type == core::Type::budget},
                   {"least", option.least}});
  }
  return all;
}

Json own_rules(const Problem& file, const Puzzle& puzzle) {
  Json flags = Json::object();
  const Rules rules = file.rules(puzzle.values);
  for (const core::Option& option : core::kOptions) {
    if (option.is_rule() && option.name != "holding" && option.get(rules) != option.get({}))
      flags[flag_of(option)] = shown(option, rules);
  }
  if (file.returns) flags["--return"] = "";
  return flags;
}

Spelling spelling() { return {name_on_page}; }

}  // namespace gridroute::playground
