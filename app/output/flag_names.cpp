#include "output/flag_names.hpp"

#include <algorithm>
#include <iterator>

#include "output/cell_names.hpp"

namespace gridroute::app {
namespace {

struct Translation {
  std::string_view field;
  std::string_view flag;
};

// The first that fits is taken.
constexpr Translation kTranslations[] = {
    {"Rules::breaks", "--breaks"},
    {"Rules::max_run", "--max-run"},
    {"Rules::min_run", "--min-run"},
    {"Rules::no_reverse", "--no-reverse"},
    {"Rules::step_cost", "--step-cost"},
    {"Rules::break_cost", "--break-cost"},
    {"Rules::turn_cost", "--turn-cost"},
    {"Rules::diagonal", "--diagonal"},
    {"Rules::average_costs", "--average-costs"},
    {"the numbers of RuleFile::add_to", "--set NAME=N"},
    {"Grid::set_times", "--rules"},
    {"Rules::corners", "--corners"},
    {"Rules::portal_cost", "--portal-cost"},
    {"a Rules::walker_size of", "--walker-size"},
    {"Rules::walker_size", "--walker-size"},
    {"Rules::holding", "--holding"},
    {"Corners::one", "--corners one"},
    {"Corners::always", "--corners always"},
    {"Trip::arrive", "--arrive"},
    {"Trip::blocked", "the blocked cells"},
    {"Trip::return_to_start", "--return"},
    {"Marks::return_to_start", "--return"},
    {"Marks::from", "--from"},
    {"Marks::to", "--to"},
    {"Marks::visit", "--visit"},
    {"Limits::max_memory", "--max-memory"},
    {"Limits::max_explored", "the limit on work"},
    {"Limits::timeout", "--timeout"},
    {"Limits::should_stop", "--timeout"},
    {"FieldOptions::max_cost", "--max-cost"},
    {R"(Legend::add(Kind::cost, "0-9"))", "--legend cost=0-9"},
    {R"(Legend::add(Kind::open, "1").add(Kind::wall, "0"))", "--legend open=1 --legend wall=0"},
    {R"(Legend::add(Kind::open, "0"))", "open=0"},
    {R"(Legend::add(Kind::wall, "0"))", "wall=0"},
    {R"(Legend::add(Kind::wall, "+-|"))", "--legend 'wall=+-|'"},
    {"Legend::add", "--legend"},
    {"MapOptions::legend", "--legend"},
    {"MapOptions::values", "--values"},
    {"MapOptions::layers", "--layer"},
    {"MapOptions::threshold", "--threshold"},
    {"MapOptions::skip_lines", "--skip-lines"},
    {"MapOptions::skip_columns", "--skip-columns"},
    {"MapOptions::open_margin = true", "--margin open"},
    {"MapOptions::open_margin = false", "--margin solid"},
    {"MapOptions::open_margin", "--margin"},
    {"MapOptions::open_unknown", "--unknown"},
    {"Coordinates::rows", "--coordinates rows"},
    {"Coordinates::metres", "--coordinates metres"},
    {"Format::text", "--format text"},
    {"Format::maze", "--format maze"},
    {"Format::spaced", "--format spaced"},
    {"Format::lines", "--format lines"},
    {"Format::tiled", "--format tiled"},
    {"Format::rows", "--format rows"},
    {"Format::sized", "--format sized"},
    {"Problem::id", "--problem"},
    {"all_problems()", "'gridroute problems'"},
    {"JSON that holds Route::path", "what solve --json prints"},
};

// Messages put the user's text in single quotes, and name fields only after it.
std::size_t end_of_quotations(std::string_view message) {
  for (std::size_t end = message.size(); end > 0; --end) {
    const bool is_possessive = message.substr(end).starts_with("s ");
    if (message[end - 1] == '\'' && !is_possessive) return end;
  }
  return 0;
}

}  // namespace

std::string in_flags(std::string_view message) {
  std::string reworded(message.substr(0, end_of_quotations(message)));
  for (message.remove_prefix(reworded.size()); !message.empty();) {
    const auto* found =
        std::find_if(std::begin(kTranslations), std::end(kTranslations),
                     [&](const Translation& entry) { return message.starts_with(entry.field); });
    const Translation next = found != std::end(kTranslations)
                                 ? *found
                                 : Translation{message.substr(0, 1), message.substr(0, 1)};
    reworded += next.flag;
    message.remove_prefix(next.field.size());
  }
  return with_cell_names(reworded);
}

}  // namespace gridroute::app
