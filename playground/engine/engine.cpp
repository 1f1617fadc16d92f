// The one operation that the page calls. browser/engine.js describes its requests and replies.
#include <algorithm>
#include <new>

#include "controls.hpp"
#include "core/costs.hpp"
#include "embedded/page.hpp"
#include "formats/lines.hpp"
#include "formats/values.hpp"
#include "hunt/generate/maker.hpp"
#include "import.hpp"
#include "language/document.hpp"
#include "lessons.hpp"
#include "pictures/page/html.hpp"
#include "pictures/page/mode_text.hpp"
#include "pictures/page/player.hpp"
#include "pictures/picture.hpp"
#include "pictures/scene/captions.hpp"
#include "pictures/still/svg.hpp"
#include "request/result.hpp"
#include "text/missing.hpp"
#include "wasm/bridge.hpp"

namespace gridroute::playground {
namespace {

using pictures::Depth;

/// As text, so that the page parses it once.
std::string data_of(const pictures::Scene& scene, Depth depth, pictures::Sheet& sheet) {
  std::optional<std::string> data = pictures::player_data(scene, depth, sheet);
  if (!data) throw LimitError("the route is too long to draw");
  return std::move(*data);
}

Json key_json(const std::vector<pictures::KeyEntry>& entries) {
  Json key = Json::array();
  for (const pictures::KeyEntry& entry : entries)
    key.push_back(Json::array({pictures::svg_element(entry.icon), entry.meaning}));
  return key;
}

/// What the map may be drawn with, and what else it has to set.
Json palette_of(const Work& work) {
  using Entry = std::pair<Kind, std::string>;
  const Problem* problem = work.problem();
  std::vector<Entry> kinds{{Kind::open, "."},        {Kind::wall, "#"},  {Kind::solid, "X"},
                           {Kind::cost, "23456789"}, {Kind::start, "S"}, {Kind::goal, "G"},
                           {Kind::target, "C"}};
  for (const formats::LegendEntry& entry : work.reading({}).legend)
    kinds.emplace_back(entry.kind, entry.characters);
  Json palette{{"brushes", Json::array()},     {"numbers", Json::array()},
               {"marks", "SGCabABpq"},         {"ends", Json::array({"S", "GE"})},
               {"isFree", problem == nullptr}, {"floor", "."}};
  // Those with a brush, and those that need none since there can be no more of them.
  std::string listed;
  if (problem != nullptr) {
    kinds = problem->cells.kinds;
    std::string marks;
    std::array<std::string, 2> ends;
    for (const problems::Mark& mark : problem->cells.marks) {
      marks += mark.characters + mark.doors;
      const bool is_end = mark.kind == Kind::start || mark.kind == Kind::goal;
      if (is_end) ends[mark.kind == Kind::start ? 0 : 1] += mark.characters;
      if (is_end && mark.count.min == mark.count.max) listed += mark.characters;
    }
    kinds.emplace_back(Kind::open, problem->cells.hazards);
    if (problem->cells.marks_both_ends) ends[1] = ends[0];
    palette.update({{"marks", marks},
                    {"ends", ends},
                    {"floor", problem->cells.open.substr(0, 1)},
                    {"isSquare", problem->is_square()},
                    {"opensCorners", problem->runs_between_corners() && problem->open_ends}});
    for (const language::Parameter& parameter : problem->parameters)
      palette["numbers"].push_back(problem->names[parameter.slot]);
    if (problem->layout.style == problems::RowStyle::blank) kinds.clear();
  }
  for (const auto& [kind, characters] : kinds) {
    for (const char cell : characters) {
      if (formats::is_one_of(cell, listed)) continue;
      listed += cell;
      Json brush{{"cell", std::string{cell}},
                 {"kind", formats::kind_names()[static_cast<std::size_t>(kind)]}};
      if (problem != nullptr && formats::is_one_of(cell, problem->cells.hazards))
        brush["kind"] = "hazard";
      if (problem != nullptr && !problem->cells.numerals.empty())
        brush["number"] = problem->cells.number_of(cell);
      palette["brushes"].push_back(brush);
    }
  }
  return palette;
}

Json wrong_search(const Work& work, const Lesson& lesson, const pictures::Scene& scene,
                  const Puzzle& puzzle) {
  const std::optional<Trial> trial = try_lesson(work, lesson, work.instance(), puzzle, true);
  if (!trial) return {{"explanation", why_no_lesson(puzzle)}};
  const Problem& pattern = work.pattern();
  const bool counts = hunt::answer_reads(pattern, language::kReached) ||
                      hunt::answer_reads(pattern, language::kBestCells);
  const auto outcome = [&](hunt::Cost figure) {
    if (figure && !counts && !hunt::answer_reads(pattern, language::kCost))
      return std::string("a route");
    if (!figure) return std::string("no route");
    return counts ? "counts " + std::to_string(*figure)
                  : "cost " + core::cost_text(static_cast<double>(*figure) /
                                              parts_of_a_cost(puzzle.rules));
  };
  const hunt::Attempt& wrong = trial->wrong;
  std::string explanation = lesson.mistake.explanation;
  if (!trial->differs()) explanation += " On this map it gets away with it.";
  const bool has_rival = trial->differs() && wrong.rivalry && scene.route != nullptr;
  if (has_rival) {
    explanation +=
        " " + pictures::rival_text(scene, {wrong.rivalry->rival_path, wrong.rivalry->rival,
                                           wrong.rivalry->shut_out});
  }
  const Route walk = pictures::walk_of(
      puzzle.map, wrong.path.empty() ? std::vector{puzzle.map.trip.start} : wrong.path);
  pictures::Sheet unused;
  return {
      {"claimed", has_rival ? json_of(wrong.rivalry->rival.walker.cell) : Json()},
      {"key", key_json(pictures::lesson_entries(wrong.stuck.has_value(), has_rival))},
      {"explanation", explanation},
      {"differs", trial->differs()},
      {"name", lesson.forgotten.empty() ? "The wrong search" : "Forgetting " + lesson.forgotten},
      {"outcomes", Json::array({outcome(trial->right), outcome(wrong.figure)})},
      {"stuck", wrong.stuck ? json_of(*wrong.stuck) : Json()},
      {"data", data_of({puzzle.map, puzzle.rules, &walk}, Depth::walk, unused)}};
}

const Lesson* lesson_named(const std::vector<Lesson>& lessons, const std::string& id) {
  const auto found =
      std::ranges::find_if(lessons, [&](const Lesson& lesson) { return lesson.mistake.id == id; });
  return found == lessons.end() ? nullptr : &*found;
}

/// With other walkers, the puzzle is left with their routes reserved.
request::Result result_of(const Work& work, Puzzle& puzzle, Solver& solver) {
  const std::vector<Trip> trips = work.trips(puzzle);
  request::Questions questions(puzzle, solver, kLimits);
  if (trips.size() == 1)
    return questions.solve(
        {.problem = work.problem(), .hint = true, .bottleneck = work.has_flag("--bottleneck")});
  const Plan plan = questions.together(trips);
  if (plan.stuck)
    return {.hint = "for walker " + std::to_string(*plan.stuck + 1) + ", " + plan.reason};
  puzzle = request::among_others(puzzle, trips, plan.routes);
  return {plan.routes[0]};
}

Json solve_work(const Work& work, const std::string& view, const std::string& lesson_id) {
  static Solver solver(kLimits);
  Puzzle puzzle = work.puzzle();
  Json reply{
      {"palette", palette_of(work)},
      {"ownRules", work.file() != nullptr ? own_rules(*work.file(), puzzle) : Json::object()},
      {"lessons", Json::array()}};

  const request::Result result = result_of(work, puzzle, solver);
  if (result.answer) reply["answer"] = *result.answer;
  pictures::Scene scene = request::scene_of(puzzle, result, spelling(), kLimits);

  std::vector<double> costs;
  pictures::FieldView field;
  if (view == "field" && !result.field) {
    Puzzle outward = puzzle;
    outward.map.trip.return_to_start = false;
    field.costs = costs = request::Questions(outward, solver, kLimits).field({}).costs;
    scene.field = &field;
    scene.route = nullptr;
  }
  pictures::Sheet sheet;
  reply["data"] = data_of(scene, view == "search" ? Depth::search : Depth::route, sheet);
  reply.update({{"outcome", pictures::outcome_text(scene)},
                {"rules", pictures::rules_text(scene)},
                {"notes", sheet.notes},
                {"key", key_json(sheet.key)}});

  if (work.file() != nullptr)
    reply.update({{"task", work.file()->task}, {"source", work.file()->source}});

  const std::vector<Lesson> lessons = lessons_for(work, puzzle);
  for (const Lesson& lesson : lessons)
    reply["lessons"].push_back({{"id", lesson.mistake.id}, {"forgotten", lesson.forgotten}});
  if (const Lesson* lesson = lesson_named(lessons, lesson_id);
      lesson != nullptr && view == "route") {
    reply["wrong"] = wrong_search(work, *lesson, scene, puzzle);
  }
  return reply;
}

/// The map alone, for a work that has no answer.
Json sketch(const Work& work) {
  const Puzzle puzzle = work.puzzle();
  const std::function<bool()> at_once = [] { return true; };
  pictures::Sheet sheet;
  const std::string data =
      data_of({.map = puzzle.map, .rules = puzzle.rules, .limits = {.should_stop = &at_once}},
              Depth::route, sheet);
  return {{"palette", palette_of(work)},
          {"data", data},
          {"key", key_json(sheet.key)},
          {"source", work.file() != nullptr ? work.file()->source : ""}};
}

Json generate(const Work& work, const Json& request) {
  const bool is_maze = request.at("texture") == "maze";
  hunt::Maker maker(work.pattern(), request.at("seed"));
  std::optional<Instance> made = maker.make(
      {request.at("rows"), request.at("cols"),
       is_maze ? hunt::Pattern{hunt::Texture::maze, 8} : hunt::Pattern{hunt::Texture::noise, 27},
       hunt::Plenty::few, hunt::Plenty::few, true, true});
  if (!made) throw InputError("no such map keeps the file's limits and promises");
  return {{"map", work.map_json(*made)}};
}

Json answer_request(const Json& request, std::string_view bytes) {
  const std::string task = request.at("task");
  if (task == "page") {
    Json gallery = Json::array();
    for (const Problem& problem : problems::all_problems())
      gallery.push_back({{"id", problem.id}, {"title", problem.title}});
    return {{"style", pictures::page_css()},
            {"player", kPlayerMarkup},
            {"gallery", gallery},
            {"controls", controls()}};
  }
  const Json& json = request.at("work");
  const Work work(json, bytes);
  if (task == "solve") return solve_work(work, json.at("view"), json.at("lesson"));
  if (task == "import") return import_map(work, bytes, request.at("flags"), request.at("case"));
  if (task == "sketch") return sketch(work);
  if (task == "generate") return generate(work, request);
  if (task == "trap") {
    const Trap trap = find_trap(work);
    return {{"map", work.map_json(trap.instance)}, {"lesson", trap.lesson}};
  }
  if (task == "text") {
    Json legend = Json::array();
    for (const formats::LegendEntry& entry : free_legend()) {
      legend.push_back(Json::array(
          {formats::kind_names()[static_cast<std::size_t>(entry.kind)], entry.characters}));
    }
    const std::string text = work.problem() != nullptr
                                 ? problems::write_input(*work.problem(), work.instance())
                                 : rows_text(work.instance());
    std::string walkers;
    for (const Trip& trip :
         json.at("flags").contains("--together") ? work.trips(work.puzzle()) : std::vector<Trip>())
      walkers += to_string(trip.start) + " " +
                 to_string(trip.goals.empty() ? trip.start : trip.goals[0]) + "\n";
    return {{"text", text},
            {"walkers", walkers},
            {"isProblem", work.problem() != nullptr},
            {"legend", legend}};
  }
  const std::vector<Lesson> lessons = lessons_for(work, work.puzzle());
  const Lesson* lesson = lesson_named(lessons, json.at("lesson"));
  const std::optional<Smallest> smallest =
      lesson != nullptr ? smallest_map(work, *lesson) : std::nullopt;
  if (!smallest) throw InputError("no small map was found on which the two searches differ");
  return {{"map", work.map_json(smallest->instance)}, {"isProved", smallest->is_proved}};
}

Json reply_to(std::string_view request, std::string_view bytes) {
  try {
    return answer_request(Json::parse(request), bytes);
  } catch (const language::FileError& error) {
    return {{"error", error.full_message().text(spelling())}, {"line", error.line()}};
  } catch (const text::MissingLibrary&) {
    return {
        {"error", "the playground does not read this kind of file; the gridroute program does"}};
  } catch (const Error& error) {
    return {{"error", error.full_message().text(spelling())}};
  } catch (const std::bad_alloc&) {
    return {{"error", "the search ran out of memory; use a smaller map, or fewer rules"}};
  } catch (const std::exception&) {
    return {{"error", "this work cannot be read"}};
  }
}

}  // namespace
}  // namespace gridroute::playground

namespace gridroute::wasm {

std::span<const Operation> operations() {
  static constexpr Operation kAsk{
      "ask", [] {
        const std::string request = take_bytes();
        give(playground::reply_to(request, take_bytes())
                 .dump(-1, ' ', false, playground::Json::error_handler_t::replace));
      }};
  return {&kAsk, 1};
}

std::string spelt(const Message& message) { return message.text(playground::spelling()); }

}  // namespace gridroute::wasm
