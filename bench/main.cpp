// gridroute_bench [--shared DIR] [--chart FILE.svg] [--only TEXT] [SECTION...]
// Runs the named sections, or all but the slow one, and prints their tables.
#include <algorithm>
#include <cstdio>
#include <stdexcept>
#include <string_view>

#include "core/isa.hpp"
#include "io/output_file.hpp"
#include "sections.hpp"

namespace gridroute::bench {
namespace {

struct Section {
  std::string_view name;
  void (*run)(Session&);
  /// It takes as long as all the others together, so it runs only if it is named.
  bool is_slow = false;
};

constexpr Section kSections[] = {
    {"mixes", [](Session& session) { mixes(session, 1000); }},
    {"mixes-large", [](Session& session) { mixes(session, 3163); }, true},
    {"mixes-small", [](Session& session) { mixes(session, 141); }},
    {"cliffs", cliffs},
    {"questions", questions},
    {"specialists", specialists},
    {"planner", planners},
    {"slopes", slopes},
    {"shapes", shapes},
    {"walkers", walkers},
    {"breaks", [](Session& session) { wall_breaking(session, 1000); }},
    {"delivery", [](Session& session) { delivery(session, 1000); }},
    {"breaks-large", [](Session& session) { wall_breaking(session, 3163); }},
    {"delivery-large", [](Session& session) { delivery(session, 3163); }},
    {"boost", against_boost_bfs},
    {"octile", octile_scenarios},
    {"runs", runs_and_turns},
    {"ends", random_ends},
    {"short", short_queries},
    {"growth", large_rule_values},
    {"process", whole_process},
    {"problems", judge_problems},
    {"batch", batch_threads},
    {"threads", one_search_on_threads},
};

const Section& section_named(std::string_view name) {
  std::string names;
  for (const Section& section : kSections) {
    if (section.name == name) return section;
    names.append(" ").append(section.name);
  }
  throw std::invalid_argument("unknown section or option; the sections are" + names);
}

void run_benchmark(const std::vector<std::string_view>& arguments) {
  Session session{"", GRIDROUTE_PROGRAM, GRIDROUTE_YARDSTICK, GRIDROUTE_PEAK_MEMORY};
  std::string chart;
  std::vector<Section> chosen;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const bool has_value = i + 1 < arguments.size();
    if (arguments[i] == "--shared" && has_value) {
      session.shared = arguments[++i];
    } else if (arguments[i] == "--only" && has_value) {
      session.only = arguments[++i];
    } else if (arguments[i] == "--chart" && has_value) {
      chart = arguments[++i];
    } else {
      chosen.push_back(section_named(arguments[i]));
    }
  }
  if (chosen.empty()) {
    std::ranges::copy_if(kSections, std::back_inserter(chosen),
                         [](const Section& section) { return !section.is_slow; });
  }

  print_note("gridroute " + std::string(version()) + ", instruction set " +
             std::string(name_of(core::active_isa())));
  for (const Section& section : chosen) section.run(session);
  if (session.summary.empty()) return;
  print_summary(session.summary);
  if (chart.empty()) return;
  io::write_files(std::vector{io::OutputFile{chart, draw_chart(session.summary)}});
  print_note("The chart is in " + chart);
}

}  // namespace
}  // namespace gridroute::bench

int main(int argc, char** argv) {
  try {
    gridroute::bench::run_benchmark({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "gridroute_bench: %s\n", error.what());
    return 1;
  }
}
