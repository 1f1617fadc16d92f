#include "hunt/model/state_graph.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "core/cells.hpp"
#include "core/costs.hpp"

namespace gridroute::hunt {
namespace {

constexpr double kMostGraphStates = 30'000;

State field(std::int64_t value, State bits) {
  return static_cast<State>(value) << std::countr_zero(bits);
}

/// Nothing if they do not fit.
std::optional<std::vector<State>> variable_bits_of(const problems::Puzzle& puzzle) {
  std::vector<State> all;
  int shift = std::countr_zero(kCustomBits);
  for (const auto& digit :
       puzzle.rule ? puzzle.rule->variables() : std::span<const language::DeclaredRule::Digit>{}) {
    const auto width = static_cast<int>(std::bit_width(static_cast<unsigned>(digit.size - 1)));
    if (shift + width > kSpareShift) return std::nullopt;
    all.push_back(((State{1} << width) - 1) << shift);
    shift += width;
  }
  return all;
}

bool has_runs(const problems::Puzzle& puzzle) {
  return puzzle.rule &&
         std::any_of(puzzle.rule->own_moves().begin(), puzzle.rule->own_moves().end(),
                     [](const auto& own) { return own.phase != 0; });
}

Grid without_times(Grid grid) {
  if (core::has_times(grid)) grid.set_times(std::span<const double>{}, {});
  return grid;
}

}  // namespace

bool StateGraph::can_hold(const problems::Puzzle& puzzle) {
  const Grid& grid = puzzle.map.grid;
  const Rules& rules = puzzle.rules;
  const std::int64_t cells = std::int64_t{grid.rows()} * grid.cols();
  if (cells > static_cast<std::int64_t>(kCellBits)) return false;

  std::uint32_t keys = 0;
  for (int index = 0; index < cells; ++index) {
    if (const auto key = grid.key({index / grid.cols(), index % grid.cols()})) keys |= 1U << *key;
  }
  const int targets = static_cast<int>(puzzle.map.trip.targets.size());
  const std::int64_t breaks = rules.breaks == kUnlimited ? 0 : rules.breaks;
  std::int64_t modes = 1;
  if (puzzle.rule) {
    for (const auto& digit : puzzle.rule->variables()) modes *= digit.size;
  }
  const std::int64_t runs = std::max<std::int64_t>(core::longest_counted_run(rules), 1);
  const auto holds = [](std::int64_t value, State bits) {
    return static_cast<State>(value) <= bits >> std::countr_zero(bits);
  };
  if (!variable_bits_of(puzzle) || core::has_closures(grid) || !puzzle.map.trip.reserved.empty() ||
      !core::costs_are_exact(grid, {.custom = rules.custom}) ||
      (core::has_times(grid) && has_runs(puzzle)) || !holds(keys, kKeyBits) ||
      !holds(breaks, kBreakBits) || targets > std::popcount(kTargetBits) ||
      !holds(runs, kRunBits)) {
    return false;
  }
  const std::int64_t headings = core::heading_matters(rules) ? 4 * runs : 1;
  return std::ldexp(static_cast<double>(cells * headings * (breaks + 1) * modes),
                    std::max(targets, std::popcount(keys))) <= kMostGraphStates;
}

StateGraph::StateGraph(const problems::Puzzle& puzzle, int parts)
    : puzzle_(puzzle),
      parts_(parts),
      has_times_(core::has_times(puzzle.map.grid)),
      grid_(without_times(puzzle.map.grid)),
      walk_(grid_, puzzle.map.trip, puzzle.rules),
      variable_bits_(variable_bits_of(puzzle).value()) {
  const bool has_pieces =
      puzzle.rule &&
      std::ranges::any_of(puzzle.rule->own_moves(), &language::DeclaredRule::OwnMove::holds_still);
  for (int option = 0; option < std::ssize(walk_.actions()); ++option) {
    const auto same =
        std::ranges::find(walk_.actions(), declared_move(option).offset, &core::Action::offset) -
        walk_.actions().begin();
    ways_.push_back(has_pieces && same < option ? static_cast<int>(same) : option);
  }
  node_of(walk_.start());
  for (const Cell start : puzzle.map.trip.other_starts) node_of(walk_.start(start));
  starts_ = size();
}

bool StateGraph::may_end_at(int node) const {
  return puzzle_.rules.custom.empty() ||
         puzzle_.rules.custom[0]->may_end_in(walker(node).custom[0]);
}

State StateGraph::variable_bits(int index) const {
  return puzzle_.rule ? variable_bits_[index] : 0;
}

language::DeclaredRule::OwnMove StateGraph::declared_move(int option) const {
  if (!puzzle_.rule) return {-1};
  if (is_portal(option)) return {puzzle_.rule->portal_move()};
  const core::Action& move = walk_.actions()[option];
  if (move.rule < 0) return {puzzle_.rule->step_move(), move.offset};
  return puzzle_.rule->own_moves()[move.index];
}

std::optional<std::int64_t> StateGraph::arrival(int from, const Edge& edge,
                                                std::int64_t now) const {
  if (!has_times_) return now + edge.cost;
  const Grid& grid = puzzle_.map.grid;
  const Times there = grid.times(cell(edge.to));
  const std::int64_t sets_out = std::max<std::int64_t>(now, std::llround(parts_ * there.opens));
  if ((sets_out > now && static_cast<double>(sets_out) >= parts_ * grid.times(cell(from)).closes) ||
      static_cast<double>(sets_out + edge.cost) >= parts_ * there.closes) {
    return std::nullopt;
  }
  return sets_out + edge.cost;
}

bool StateGraph::is_target(Cell cell) const {
  const std::vector<Cell>& targets = puzzle_.map.trip.targets;
  return std::find(targets.begin(), targets.end(), cell) != targets.end();
}

int StateGraph::node_of(Walker walker) {
  walker = walk_.state_of(std::move(walker));
  State state = field(walker.cell.row * puzzle_.map.grid.cols() + walker.cell.col, kCellBits) |
                field((walker.heading.row + 1) * 3 + walker.heading.col + 1, kHeadingBits) |
                field(walker.run, kRunBits) | field(walker.breaks, kBreakBits) |
                field(walker.visited, kTargetBits) | field(walker.keys, kKeyBits);
  for (std::size_t index = 0; index < variable_bits_.size(); ++index) {
    if (variable_bits_[index] == 0) continue;
    state |= field(puzzle_.rule->variables()[index].of(walker.custom[0]), variable_bits_[index]);
  }
  const auto [node, is_new] = index_.find_or_add(state, size());
  if (is_new) {
    const Trip& trip = puzzle_.map.trip;
    // Asked first, because Walk composes a sentence for each refusal.
    const bool may_finish =
        std::cmp_equal(std::popcount(walker.visited), trip.targets.size()) &&
        (trip.goals.empty() || std::count(trip.goals.begin(), trip.goals.end(), walker.cell) > 0);
    const bool finish = may_finish && !walk_.unfinished(walker);
    nodes_.push_back({std::move(walker), state, finish});
  }
  return static_cast<int>(node);
}

std::vector<Cell> StateGraph::path_of(std::span<const int> nodes) {
  std::vector<Cell> path;
  for (int previous = -1; const int node : nodes) {
    Cell step{};
    bool is_move = previous < 0;
    for (const Edge& edge : is_move ? std::span<const Edge>{} : edges(previous)) {
      if (edge.to != node) continue;
      is_move = true;
      if (const auto own = declared_move(edge.move); own.phase != 0) step = own.offset;
    }
    previous = node;
    // A strategy may also change the walker where it stands.
    if (is_move && step == Cell{}) path.push_back(cell(node));
    while (step != Cell{} && path.back() != cell(node)) {
      path.push_back(walk_.cell_after(path.back(), {step}));
    }
  }
  return path;
}

void StateGraph::add_edges(int node, const core::Action& option, int move) {
  const int phase = declared_move(move).phase;
  // The first option of a dash or a slide stands for them all.
  if (phase != 0 && declared_move(move - 1).phase == phase) return;
  // Within a run. The nodes may move while it lasts.
  std::optional<Walker> under_way;
  for (double cost = 0;; ++work_) {
    core::StepResult onward;
    int part = move;
    do {
      core::StepResult outcome = walk_.step(under_way ? *under_way : walker(node),
                                            phase == 0 ? option : walk_.actions()[part]);
      if (outcome.walker && declared_move(part).goes_on) {
        onward = std::move(outcome);
      } else if (outcome.walker) {
        edges_.push_back({node_of(std::move(*outcome.walker)),
                          std::llround(parts_ * (cost + outcome.cost)), move});
      }
    } while (phase != 0 && declared_move(++part).phase == phase);
    if (!onward.walker) return;
    cost += onward.cost;
    under_way = std::move(onward.walker);
  }
}

std::span<const Edge> StateGraph::edges(int node) {
  ++work_;
  if (nodes_[node].first_edge < 0) {
    const auto first = static_cast<int>(edges_.size());
    int move = 0;
    for (const core::Action& option : walk_.actions()) add_edges(node, option, move++);
    for (const core::Action& option : walk_.portals(cell(node))) add_edges(node, option, move);
    nodes_[node].first_edge = first;
    nodes_[node].edge_count = static_cast<int>(edges_.size()) - first;
    work_ += move;
  }
  return std::span(edges_).subspan(nodes_[node].first_edge, nodes_[node].edge_count);
}

}  // namespace gridroute::hunt
