// The judge problems. To add one, declare it here and list it in kProblems.
#include <algorithm>
#include <memory>

#include "problems/day_and_night.hpp"
#include "problems/knight_jumps.hpp"
#include "problems/problem.hpp"

namespace gridroute::problems {
namespace {

/// A copy of `base` with a few changes.
template <typename Change>
constexpr Problem like(Problem base, Change change) {
  change(base);
  return base;
}

constexpr Problem kDelivery{
    .id = "boj-1175",
    .title = "Delivery",
    .layout = "'H W', then H rows of W characters: . floor, # wall, one S, two C.",
    .task = "The fewest moves from S that reach both C, never moving the same way twice in a row.",
    .header = "H W",
    .rows = {1, 50},
    .cols = {1, 50},
    .marks = {{"S"}, {"C", Kind::target, {2, 2}}},
    .rules = [](Given) { return Rules{.max_run = 1}; },
};

constexpr Problem kOneBreak{
    .id = "boj-2206",
    .title = "Break a wall",
    .layout = "'H W', then H rows of W digits: 0 floor, 1 wall.",
    .task = "The cells on the shortest way from corner to corner, breaking at most one wall.",
    .header = "H W",
    .rows = {1, 1000},
    .cols = {1, 1000},
    .open = "0",
    .wall = '1',
    .ends = Ends::corners,
    .rules = [](Given) { return Rules{.breaks = 1}; },
    .added_to_cost = 1,
};

constexpr Problem kManyBreaks = like(kOneBreak, [](Problem& problem) {
  problem.id = "boj-14442";
  problem.title = "Break K walls";
  problem.layout = "'H W K', then H rows of W digits: 0 floor, 1 wall.";
  problem.task = "The cells on the shortest way from corner to corner, breaking at most K walls.";
  problem.header = "H W P";
  problem.parameter = {"K", {1, 10}};
  problem.rules = [](Given given) { return Rules{.breaks = given.parameter}; };
});

constexpr Problem kBreaksByDay = like(kManyBreaks, [](Problem& problem) {
  problem.id = "boj-16933";
  problem.title = "Break walls by day";
  problem.task =
      "As boj-14442, but day and night alternate and walls fall only by day; a wait "
      "counts as a cell.";
  problem.rules = [](Given given) {
    return Rules{.breaks = given.parameter, .custom = {std::make_shared<DayAndNight>()}};
  };
});

constexpr Problem kMazeEscape{
    .id = "boj-14923",
    .title = "Escape the maze",
    .layout =
        "'H W'; the start and the exit, each 'row column' from 1; H rows of W spaced "
        "digits: 0 floor, 1 wall.",
    .task = "The fewest moves from the start to the exit, breaking at most one wall.",
    .header = "H W\nr c\nR C",
    .style = RowStyle::spaced,
    .rows = {2, 1000},
    .cols = {2, 1000},
    .open = "0",
    .wall = '1',
    .ends = Ends::given,
    .rules = kOneBreak.rules,
};

constexpr Problem kPlainMaze{
    .id = "boj-2178",
    .title = "Search a maze",
    .layout = "'H W', then H rows of W digits: 1 floor, 0 wall.",
    .task = "The cells on the shortest way from corner to corner.",
    .header = "H W",
    .rows = {2, 100},
    .cols = {2, 100},
    .open = "1",
    .wall = '0',
    .ends = Ends::corners,
    .route = Promise::stated,
    .added_to_cost = 1,
};

constexpr Problem kFewestWalls{
    .id = "boj-1261",
    .title = "Break the fewest walls",
    .layout = "'W H', columns first, then H rows of W digits: 0 floor, 1 wall.",
    .task = "The fewest walls to break on any way from corner to corner.",
    .header = "W H",
    .rows = {1, 100},
    .cols = {1, 100},
    .open = "0",
    .wall = '1',
    .ends = Ends::corners,
    .rules = [](Given) { return Rules{.breaks = kUnlimited, .step_cost = 0, .break_cost = 1}; },
};

constexpr Problem kKeysAndDoors{
    .id = "boj-1194",
    .title = "Keys and doors",
    .layout =
        "'H W', then H rows of W characters: . floor, # wall, one start 0, exits 1, keys "
        "a-f, doors A-F.",
    .task = "The fewest moves from 0 to any 1; a door opens once its key is held.",
    .header = "H W",
    .rows = {1, 50},
    .cols = {1, 50},
    .marks = {{"0"},
              {"1", Kind::goal, {1, kAnyNumber}},
              {"abcdef", Kind::key, {0, kAnyNumber}},
              {"ABCDEF", Kind::door, {0, kAnyNumber}}},
};

constexpr Problem kCleaningRobot{
    .id = "boj-4991",
    .title = "Cleaning robot",
    .layout =
        "Cases of 'W H' and H rows of W characters: . floor, x furniture, * dirt, one robot "
        "o. '0 0' ends the input.",
    .task = "For each case, the fewest moves from o that reach every *.",
    .header = "W H",
    .many_cases = true,
    .rows = {1, 20},
    .cols = {1, 20},
    .wall = 'x',
    .marks = {{"o"}, {"*", Kind::target, {0, 10}}},
};

constexpr Problem kLaser{
    .id = "boj-6087",
    .title = "Laser and mirrors",
    .layout = "'W H', columns first, then H rows of W characters: . floor, * wall, two C.",
    .task = "The fewest quarter turns on any way from one C to the other.",
    .header = "W H",
    .rows = {1, 100},
    .cols = {1, 100},
    .wall = '*',
    .marks = {{"C", Kind::start, {2, 2}}},
    .route = Promise::stated,
    .rules = [](Given) { return Rules{.no_reverse = true, .step_cost = 0, .turn_cost = 1}; },
};

constexpr Problem kKnight{
    .id = "boj-1600",
    .title = "Knight jumps",
    .layout = "'K'; 'W H', columns first; H rows of W spaced digits: 0 floor, 1 wall.",
    .task = "The fewest moves from corner to corner, of which up to K are knight's jumps.",
    .header = "P\nW H",
    .style = RowStyle::spaced,
    .rows = {1, 200},
    .cols = {1, 200},
    .parameter = {"K", {0, 30}},
    .open = "0",
    .wall = '1',
    .ends = Ends::corners,
    // No best route enters a cell twice, so a larger budget buys nothing.
    .rules =
        [](Given given) {
          const auto budget = static_cast<int>(std::min(given.parameter, given.cells));
          return Rules{.custom = {std::make_shared<KnightJumps>(budget)}};
        },
};

constexpr Problem kSword{
    .id = "boj-17836",
    .title = "Rescue with a sword",
    .layout = "'H W T', then H rows of W spaced digits: 0 floor, 1 wall, one sword 2.",
    .task = "The fewest moves from corner to corner, if at most T; the sword opens every wall.",
    .header = "H W P",
    .style = RowStyle::spaced,
    .rows = {3, 100},
    .cols = {3, 100},
    .parameter = {.name = "T", .range = {1, 10000}, .caps_cost = true},
    .open = "0",
    .wall = '1',
    .wall_kind = Kind::door,
    .marks = {{"2", Kind::key}},
    .ends = Ends::corners,
    .no_route = "Fail",
};

constexpr Problem kObstacles{
    .id = "leetcode-1293",
    .title = "Eliminate obstacles",
    .layout = "A JSON list of rows of numbers, 0 floor and 1 wall; then k on a line of its own.",
    .task = "The fewest moves from corner to corner, breaking at most k walls.",
    .style = RowStyle::json_numbers,
    .rows = {1, 40},
    .cols = {1, 40},
    .parameter = {.name = "k", .range = {1, 1600}, .at_most_cells = true},
    .open = "0",
    .wall = '1',
    .ends = Ends::corners,
    .rules = kManyBreaks.rules,
};

constexpr Problem kAllKeys{
    .id = "leetcode-864",
    .title = "Collect all keys",
    .layout =
        "A JSON list of strings: . floor, # wall, one start @, keys from a up to f, and the "
        "door A-F of each.",
    .task = "The fewest moves from @ that collect every key.",
    .style = RowStyle::json_strings,
    .rows = {1, 30},
    .cols = {1, 30},
    .marks = {{"@"}, {"abcdef", Kind::target, {1, 6}, true, "ABCDEF"}},
};

constexpr Problem kCrucible{
    .id = "aoc-2023-17a",
    .title = "Crucible",
    .layout = "Rows of digits 1-9, with no header.",
    .task =
        "The least sum of the cells entered from corner to corner, in runs of at most 3 and "
        "never reversing.",
    .rows = {1, 141},
    .cols = {1, 141},
    .open = "123456789",
    .wall = '\0',
    .ends = Ends::corners,
    .route = Promise::customary,
    .rules = [](Given) { return Rules{.max_run = 3, .no_reverse = true}; },
};

constexpr Problem kUltraCrucible = like(kCrucible, [](Problem& problem) {
  problem.id = "aoc-2023-17b";
  problem.title = "Ultra crucible";
  problem.task = "As aoc-2023-17a, in runs of 4 to 10.";
  problem.rules = [](Given) { return Rules{.max_run = 10, .min_run = 4, .no_reverse = true}; };
});

constexpr Problem kReindeer{
    .id = "aoc-2024-16a",
    .title = "Reindeer maze",
    .layout = "Rows of . floor, # wall, one S and one E, with no header.",
    .task = "The least cost from S, facing right, to E: 1 for a step and 1000 for a quarter turn.",
    .rows = {1, 141},
    .cols = {1, 141},
    .marks = {{"S"}, {"E", Kind::goal}},
    .route = Promise::customary,
    .border = Promise::customary,
    .rules = [](Given) { return Rules{.facing = Direction::right, .turn_cost = 1000}; },
};

constexpr Problem kAirDucts{
    .id = "aoc-2016-24a",
    .title = "Air ducts",
    .layout = "Rows of . floor, # wall and digits from 0 up, each once, with no header.",
    .task = "The fewest moves from 0 that reach every other digit.",
    .rows = {1, 45},
    .cols = {1, 185},
    .marks = {{"0"}, {"123456789", Kind::target, {1, 9}, true}},
    .route = Promise::customary,
    .border = Promise::customary,
};

constexpr Problem kAirDuctsAndBack = like(kAirDucts, [](Problem& problem) {
  problem.id = "aoc-2016-24b";
  problem.title = "Air ducts and back";
  problem.task = "As aoc-2016-24a, and back to 0.";
  problem.ends = Ends::round;
});

constexpr std::array kProblems{
    kDelivery,      kOneBreak,    kManyBreaks,   kBreaksByDay,     kMazeEscape,
    kPlainMaze,     kFewestWalls, kKeysAndDoors, kCleaningRobot,   kLaser,
    kKnight,        kSword,       kObstacles,    kAllKeys,         kCrucible,
    kUltraCrucible, kReindeer,    kAirDucts,     kAirDuctsAndBack,
};

}  // namespace

std::span<const Problem> all_problems() { return kProblems; }

}  // namespace gridroute::problems
