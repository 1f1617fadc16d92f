// The built program as a whole process, from its start to its exit.
#include <algorithm>
#include <functional>

#include "process.hpp"
#include "sections.hpp"
#include "yardstick/families.hpp"

namespace gridroute::bench {
namespace {

using Command = std::vector<std::string>;

Runner answering(Command command, const TemporaryFile& input) {
  return [command = std::move(command), &input] {
    return std::stod(run_program(command, input.path()));
  };
}

double peak_mib(const Session& session, Command command, const TemporaryFile& input) {
  command.insert(command.begin(), session.peak_memory);
  return answering(command, input)();
}

std::string judge_input(const std::string& problem, std::string_view family, int side, int seed) {
  const std::string header =
      std::to_string(side) + " " + std::to_string(side) + (problem == "boj-14442" ? " 10\n" : "\n");
  return header + (problem == "boj-1175" ? yardstick::delivery_map(family, side, seed)
                                         : yardstick::break_map(family, side, seed));
}

void open_map(const Session& session) {
  const TemporaryFile input(judge_input("boj-2206", "empty", 1000, 1));
  const std::vector<Command> commands = {{session.yardstick, "astar", "boj-2206"},
                                         {session.program, "answer", "boj-2206"}};
  const auto times =
      race("open map", {answering(commands[0], input), answering(commands[1], input)}, 1000);
  print_heading("Whole process, boj-2206, open 1000 x 1000 map",
                {"program", "ms", "factor", "peak MiB"});
  for (std::size_t i = 0; i < commands.size(); ++i) {
    print_row({i == 0 ? "yardstick astar" : "gridroute answer", figure(times[i]),
               figure(times[i] / times[0]), figure(peak_mib(session, commands[i], input))});
  }
}

template <class Families>
void large_inputs(Session& session, const std::string& problem, const std::string& work,
                  const Families& families) {
  const bool has_astar = problem != "boj-1175";
  Ratios ratios{"Whole process, " + work, has_astar ? "the faster of BFS and A*" : "BFS"};
  print_heading(ratios.work, {"map, side", "yardstick ms", "gridroute ms", "speed-up",
                              "yardstick MiB", "gridroute MiB"});
  for (const int side : {2000, 3163}) {
    for (const auto family : families) {
      // The side doubles as the seed, so that these maps differ from those of the other sections.
      const TemporaryFile input(judge_input(problem, family, side, side));
      std::vector<Command> commands = {{session.program, "answer", problem},
                                       {session.yardstick, "bfs", problem}};
      if (has_astar) commands.push_back({session.yardstick, "astar", problem});
      std::vector<Runner> runners;
      runners.reserve(commands.size());
      for (const Command& command : commands) runners.push_back(answering(command, input));
      const std::string row = std::string(family) + ", " + std::to_string(side);
      const auto times = race(row, runners, 800);
      const auto rival = std::min_element(times.begin() + 1, times.end()) - times.begin();
      ratios.add(row, times[rival] / times[0]);
      print_row({row, figure(times[rival]), figure(times[0]), figure(ratios.values.back()),
                 figure(peak_mib(session, commands[rival], input)),
                 figure(peak_mib(session, commands[0], input))});
    }
  }
  session.summary.push_back(ratios);
}

}  // namespace

void whole_process(Session& session) {
  open_map(session);
  large_inputs(session, "boj-2206", "1 break", yardstick::kBreakFamilies);
  large_inputs(session, "boj-14442", "10 breaks", yardstick::kBreakFamilies);
  large_inputs(session, "boj-1175", "delivery", yardstick::kDeliveryFamilies);
}

void batch_threads(Session& session) {
  constexpr std::size_t kSide = 1000;
  const std::string text = yardstick::break_map("rooms", kSide, 1);
  yardstick::Random random(1);
  std::string lines;
  for (int cells = 0; cells < 2 * 4000;) {
    const std::size_t at = random() % text.size();
    if (text[at] != '0') continue;
    lines += std::to_string(at / (kSide + 1)) + "," + std::to_string(at % (kSide + 1));
    lines += ++cells % 2 == 0 ? '\n' : ' ';
  }
  const TemporaryFile map(text);
  const TemporaryFile queries(lines);
  const auto on_threads = [&](const char* threads) -> Runner {
    return [&, threads] {
      const std::string output = run_program(
          {session.program, "batch", map.path(), "-", "--breaks", "1", "--threads", threads},
          queries.path());
      return static_cast<double>(std::hash<std::string>()(output) >> 16);
    };
  };
  const auto times = race("batch", {on_threads("1"), on_threads("2")}, 2000);
  print_heading("batch, 4,000 random queries on rooms, 1000 x 1000, 1 break",
                {"threads", "ms", "speed-up"});
  print_row({"1", figure(times[0]), figure(1)});
  print_row({"2", figure(times[1]), figure(times[0] / times[1])});
}

}  // namespace gridroute::bench
