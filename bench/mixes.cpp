// Mixes of rules, from text in memory to the cost, beside a search written by hand for each.
#include <algorithm>

#include <gridroute/rule_file.hpp>

#include "core/options.hpp"
#include "heap_meter.hpp"
#include "problems/problem.hpp"
#include "process.hpp"
#include "rivals.hpp"
#include "sections.hpp"
#include "yardstick/mix_maps.hpp"

namespace gridroute::bench {
namespace {

struct Mix {
  std::string name;
  std::vector<std::string> families;
  std::string (*make)(std::string_view family, int side, std::uint64_t seed);
  Rules rules{};
  Legend legend{};
  /// The state and moves of a problem's file, with the numbers that they read.
  std::string problem{};
  std::map<std::string, std::int64_t> numbers{};

  [[nodiscard]] bool has_costs_or_turns() const {
    return make == yardstick::cost_map || rules.turn_cost > 0;
  }
};

std::vector<Mix> all_mixes() {
  using namespace yardstick;
  const std::vector<std::string> ground{"digits", "hills"};
  const std::vector<std::string> walls{"noise25", "rooms", "maze"};
  return {
      {"terrain", ground, cost_map},
      {"terrain-octile", ground, cost_map, {.diagonal = Diagonal::octile}},
      {"short-runs", ground, cost_map, {.max_run = 3, .no_reverse = true}},
      {"long-runs", {"digits"}, cost_map, {.max_run = 10, .min_run = 4, .no_reverse = true}},
      {"fewest-walls",
       {"noise35", "noise60", "maze"},
       break_map,
       {.breaks = kUnlimited, .step_cost = 0, .break_cost = 1}},
      {"priced-walls",
       {"noise35", "caves", "maze"},
       break_map,
       {.breaks = kUnlimited, .break_cost = 5}},
      {"turns", walls, break_map, {.turn_cost = 2}},
      {"turns-breaks", walls, break_map, {.breaks = 2, .turn_cost = 2}},
      {"king", walls, break_map, {.diagonal = Diagonal::uniform}},
      {"goals", walls, marked_map<false>},
      {"keys",
       {"noise25", "rooms"},
       marked_map<true>,
       {},
       Legend().add(Kind::key, "a-d").add(Kind::door, "A-D")},
      {"day-and-night", {"noise35", "rooms", "maze"}, break_map, {.breaks = 10}, {}, "boj-16933"},
      {"knight", {"noise35", "rooms"}, break_map, {}, {}, "boj-1600", {{"K", 30}}},
      {"delivery-break", {"noise20", "halls"}, delivery_map, {.breaks = 1, .max_run = 1}},
  };
}

/// With the goal in the middle, which is as far as one can get.
std::string round_map(std::string_view family, int side, std::uint64_t seed) {
  std::string text = yardstick::cost_map(family, side, seed);
  text[0] = 'S';
  text[static_cast<std::size_t>(side / 2) * (side + 2)] = 'G';
  return text;
}

/// What `solve --stats` reports, at best in two runs.
double in_new_process(const Session& session, const Mix& mix, const std::string& text) {
  const TemporaryFile map(text);
  const TemporaryFile file(
      mix.problem.empty() ? "" : std::string(problems::find_problem(mix.problem).source));
  std::vector<std::string> command{session.program, "solve",   "-",
                                   "--json",        "--stats", "--threads=1"};
  for (const core::Option& option : core::kOptions) {
    if (!option.is_rule() || option.get(mix.rules) == option.get({})) continue;
    command.push_back("--" + std::string(option.name));
    if (option.type != core::Type::flag) command.push_back(option.text_of(option.get(mix.rules)));
  }
  if (mix.name == "keys") command.insert(command.end(), {"--legend=key=a-d", "--legend=door=A-D"});
  if (!mix.problem.empty()) command.push_back("--rules=" + file.path());
  for (const auto& [name, number] : mix.numbers)
    command.push_back("--set=" + name + "=" + std::to_string(number));
  const auto milliseconds = [&] {
    const std::string output = run_program(command, map.path(), 1);
    constexpr std::string_view kField = R"("seconds":)";
    return 1000 * std::stod(output.substr(output.rfind(kField) + kField.size()));
  };
  return std::min(milliseconds(), milliseconds());
}

/// The faster rival's time, then gridroute's as `report_row` takes them, then the memory of each,
/// then gridroute's time in a new process.
std::vector<double> measure(const Session& session, const Mix& mix, const std::string& family,
                            int side, int seed) {
  const std::string text = mix.make(family, side, seed);
  const std::optional<RuleFile> file =
      mix.problem.empty() ? std::nullopt
                          : std::optional(RuleFile(problems::find_problem(mix.problem).source));
  const auto rules_on = [&](const Map& map) {
    return file ? file->add_to(mix.rules, map.grid, {}, mix.numbers) : mix.rules;
  };
  std::vector<Runner> runners = by_hand(mix.name, text, side);
  const std::size_t rivals = runners.size();
  const Runner cost = [&] {
    const Map map = parse_map(text, mix.legend);
    return least_cost(map, rules_on(map)).value_or(kNoRoute);
  };
  const Runner route = [&] {
    const Map map = parse_map(text, mix.legend);
    const std::optional<Route> found = solve(map, rules_on(map));
    return found ? found->cost : kNoRoute;
  };
  runners.insert(runners.end(), {cost, route, on_portable_kernels(cost)});

  // The first run of each also weighs it.
  std::vector<double> bytes(runners.size());
  for (std::size_t i = 0; i <= rivals; ++i) {
    runners[i] = [&weight = bytes[i], runner = runners[i]] {
      if (weight != 0) return runner();
      double answer = 0;
      weight = static_cast<double>(peak_heap_of([&] { answer = runner(); }));
      return answer;
    };
  }
  // The square roots are summed in different orders.
  const double tolerance = mix.rules.diagonal == Diagonal::octile ? 1e-6 : 0;
  const auto times = race(mix.name + ", " + family, runners, side < 1000 ? 30 : 200, tolerance,
                          side > 1000 ? 1 : 2);
  const auto faster = std::min_element(times.begin(), times.end() - 3) - times.begin();
  return {times[faster],
          times[rivals],
          times[rivals + 1],
          times[rivals + 2],
          bytes[faster],
          bytes[rivals],
          in_new_process(session, mix, text)};
}

void race_mixes(Session& session, const std::string& title, const std::vector<Mix>& all, int side) {
  const bool is_small = side < 1000;
  Ratios ratios{title + ", " + square(side), "the faster search by hand"};
  std::vector<double> memory;
  auto columns = with_own_columns({"mix, map", "by hand ms"});
  columns.insert(columns.end(), {"worst seed", "new process", "memory"});
  Ratios fresh{ratios.work + ", in a new process", ratios.rival};
  print_heading(ratios.work, columns);
  for (const Mix& mix : all) {
    for (const std::string& family : mix.families) {
      const std::string row = mix.name + ", " + family;
      if (!session.wants(row) || (is_small && !mix.has_costs_or_turns())) continue;
      double worst = kInfinity;
      const auto figures = over_seeds(side == 1000 ? 5 : Session::seeds_for(side), [&](int seed) {
        std::vector<double> one = measure(session, mix, family, side, seed);
        worst = std::min(worst, one[0] / one[2]);
        return one;
      });
      fresh.add(row, figures[0] / figures[6]);
      memory.push_back(figures[5] / figures[4]);
      report_row(ratios, row, {figures.begin(), figures.begin() + 4},
                 {figure(worst), figure(fresh.values.back()), "x " + figure(memory.back())});
    }
  }
  if (memory.empty()) return;
  print_note("Memory, as a factor of the rival's: x " + figure(geometric_mean(memory)) +
             " on the mean.");
  session.summary.push_back(ratios);
  if (!is_small) session.summary.push_back(fresh);
}

}  // namespace

void mixes(Session& session, int side) {
  race_mixes(session, side < 1000 ? "Costs and turns" : "Mixes of rules", all_mixes(), side);
}

void shapes(Session& session) {
  const std::vector<std::string> ground{"digits", "hills"};
  race_mixes(session, "Hexagons and wrapping",
             {{"hexagons", ground, yardstick::cost_map, {.shape = CellShape::hex_odd_r}},
              {"wrapped", ground, round_map, {.wrap = Wrap::both}}},
             1000);
}

}  // namespace gridroute::bench
