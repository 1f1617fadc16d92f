// A state lies on a best route if it can be reached no later than it must be left. A search
// forwards gives the first time, and notes its moves; going back along those gives the second. With
// opening times the two may differ, as a wait makes up for a detour before it.
//
// A budget of breaks multiplies the states, so one that does not raise the cost is first ignored.
// Each pass then also counts the breaks on its way, which shows the cells that the budget allows.
#include "search/questions/best_cells.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <queue>
#include <tuple>

#include "core/costs.hpp"
#include "search/footprint.hpp"
#include "search/run_query.hpp"
#include "search/table/heuristic.hpp"
#include "search/table/rule_table.hpp"

namespace gridroute::detail {
namespace {

class BestCells {
 public:
  BestCells(const Query& query, Workspace& workspace, double least)
      : query_(query),
        workspace_(workspace),
        table_(query, workspace, Dominance::breaks),
        heuristic_(query, workspace.budget, {}),
        deadline_(least / timetable_.margin()),
        slack_(query.planes.opens() != nullptr || query.has(Feature::spans) ? kInfinity
                                                                            : deadline_ - least) {}

  /// Those on routes of at most `budget` breaks; nothing if it cannot tell which they are.
  std::optional<std::vector<Cell>> find(std::int64_t budget = kUnlimited) {
    for (const Cell start : query_.starts())
      reach(start, table_.number(table_.first_mode()),
            {.arrives = 0, .span = has_times_ ? timetable_.first_span(start) : core::Span{}},
            {kAbsent, kAbsent, 0, false});
    std::vector<std::uint32_t> ends;
    while (const std::optional<std::uint32_t> number = take()) {
      if (std::exchange(states_[*number].is_done, true) || is_outdone(*number)) continue;
      const auto [cell, mode] = place_of(*number);
      if (query_.is_end(cell) && table_.may_end(table_.mode(mode)) &&
          span_of(*number).taken == kInfinity)
        ends.push_back(*number);
      go_on(*number);
    }
    for (const std::uint32_t end : ends) leave_by(end, deadline_, 0);
    std::vector<Cell> cells;
    std::vector<Cell> past_budget;
    while (const std::optional<std::uint32_t> number = take()) {
      if (!std::exchange(states_[*number].is_done, false)) continue;
      const Cell cell = place_of(*number).first;
      const std::uint32_t breaks_after = states_[*number].breaks_after;
      (states_[*number].breaks_before + breaks_after <= budget ? cells : past_budget)
          .push_back(cell);
      for (std::uint32_t at = states_[*number].last_move; at != kAbsent; at = moves_[at].earlier) {
        const Arc& arc = moves_[at];
        const double sets_out = std::min(states_[*number].latest - arc.price, arc.last_call);
        if (sets_out >= arc.first_call * timetable_.margin())
          leave_by(arc.from, std::max(sets_out, arc.first_call), breaks_after + arc.breaks_wall);
      }
    }
    std::sort(cells.begin(), cells.end());
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    // Rounding, or a wait, may have hidden a way with fewer breaks.
    const auto is_found = [&](Cell cell) { return std::ranges::binary_search(cells, cell); };
    if (slack_ != 0 && !std::ranges::all_of(past_budget, is_found)) return std::nullopt;
    return cells;
  }

 private:
  struct State {
    double earliest = kInfinity;
    double latest = -1;
    /// The fewest on the ways that give those two times.
    std::uint32_t breaks_before = 0;
    std::uint32_t breaks_after = 0;
    std::uint32_t last_move = kAbsent;
    bool is_done = false;
  };
  /// In a chain of those that lead to one state.
  struct Arc {
    std::uint32_t from;
    std::uint32_t earlier;
    double price;
    bool breaks_wall;
    /// The first and the last time for setting out.
    double first_call = 0;
    double last_call = kInfinity;
  };
  struct Key {
    /// The cell, with a mode or a plane.
    std::uint64_t place;
    /// The bits of the two times of a core::Span.
    std::array<std::uint64_t, 2> span;

    friend bool operator==(const Key&, const Key&) = default;
  };
  /// A time, breaks, and a state.
  using Turn = std::tuple<double, std::uint32_t, std::uint32_t>;

  [[nodiscard]] Key key_of(Cell cell, std::uint32_t number, const core::Span& span) const {
    return {std::uint64_t{number} << 32 | query_.planes.offset(cell),
            {std::bit_cast<std::uint64_t>(span.closes), std::bit_cast<std::uint64_t>(span.taken)}};
  }
  [[nodiscard]] core::Span span_of(std::uint32_t number) const {
    const auto [closes, taken] = numbers_[number].span;
    return {std::bit_cast<double>(closes), std::bit_cast<double>(taken)};
  }
  [[nodiscard]] std::pair<Cell, ModeId> place_of(std::uint32_t number) const {
    return {query_.planes.cell_at(numbers_[number].place & UINT32_MAX),
            numbers_[number].place >> 32};
  }

  std::optional<std::uint32_t> take() {
    if (queue_.empty()) return std::nullopt;
    workspace_.spend(1);
    const std::uint32_t number = std::get<2>(queue_.top());
    queue_.pop();
    return number;
  }

  /// Whether its plane has been here with no more breaks, and for less.
  bool is_outdone(std::uint32_t number) {
    if (table_.top_level() == 0) return false;
    const auto [cell, mode] = place_of(number);
    const ModeRow& row = table_.place(mode);
    const auto [slot, is_new] = planes_.add(key_of(cell, row.plane, span_of(number)));
    if (is_new) lowest_.push_back(number);
    const std::uint32_t rival = lowest_[slot];
    if (row.level < table_.place(place_of(rival).second).level) lowest_[slot] = number;
    return states_[number].earliest > states_[lowest_[slot]].earliest + slack_;
  }

  void go_on(std::uint32_t number) {
    const Cell from = place_of(number).first;
    const ModeId mode = place_of(number).second;
    const double now = states_[number].earliest;
    for (const Transition& move : table_.transitions(mode)) {
      if (move.mode == kAbsent) continue;
      const auto go_to = [&](Cell to, double toll) {
        const double price = cell_rules_.price(move, from, to, table_.mode(mode).bag) + toll;
        if (price == kInfinity) return;
        table_.consult(mode, move, from, to, [&](ModeId next, double extra) {
          const Arc arc{number, kAbsent, price + extra, move.ground == Ground::wall};
          if (!has_times_) return reach(to, next, {.arrives = now + arc.price, .sets_out = 0}, arc);
          core::Attempt attempt{from,      to,  move.kind == MoveKind::step ? move.offset : Cell{},
                                arc.price, now, span_of(number),
                                0};
          while (attempt.earliest <= deadline_) {
            workspace_.pass_time(1);
            const core::Chance chance = timetable_.first_chance(attempt);
            reach(to, next, chance, arc);
            attempt.earliest = chance.next;
          }
        });
      };
      move.kind == MoveKind::portal ? cell_rules_.for_each_jump(from, false, go_to)
                                    : go_to(cell_rules_.landing(move, from), 0);
    }
  }

  void reach(Cell cell, ModeId id, const core::Chance& chance, Arc arc) {
    const double cost = chance.arrives;
    Mode mode = table_.mode(id);
    if (const Bag bag = cell_rules_.collect(mode.bag, cell); bag != std::exchange(mode.bag, bag))
      id = table_.number(mode);
    const double bound = cost + heuristic_.to_finish(cell, mode.bag);
    if (bound > deadline_) return;
    const auto [number, is_new] = numbers_.add(key_of(cell, id, chance.span));
    if (is_new) states_.append({});
    State& state = states_[number];
    if (cost > state.earliest + slack_) return;
    arc.earlier = state.last_move;
    arc.first_call = chance.sets_out;
    arc.last_call = chance.last_call;
    if (arc.from != kAbsent) state.last_move = moves_.append(arc);
    const std::uint32_t breaks =
        arc.from == kAbsent ? 0 : states_[arc.from].breaks_before + arc.breaks_wall;
    if (std::pair(cost, breaks) >= std::pair(state.earliest, state.breaks_before)) return;
    state.earliest = cost;
    state.breaks_before = breaks;
    queue_.emplace(bound, breaks, number);
  }

  void leave_by(std::uint32_t number, double latest, std::uint32_t breaks) {
    State& state = states_[number];
    if (latest < state.earliest ||
        std::pair(-latest, breaks) >= std::pair(-state.latest, state.breaks_after))
      return;
    state.latest = latest;
    state.breaks_after = breaks;
    queue_.emplace(-latest, breaks, number);
  }

  const Query& query_;
  Workspace& workspace_;
  RuleTable table_;
  const CellRules& cell_rules_ = table_.cell_rules();
  Heuristic heuristic_;
  const core::Timetable timetable_ = cell_rules_.timetable();
  const bool has_times_ = query_.has(Feature::times);
  double deadline_;
  /// An arrival that is dearer than another by more than this is on no best route.
  double slack_;
  Numbering<Key> numbers_{workspace_.budget};
  Log<State> states_{workspace_.budget};
  Log<Arc> moves_{workspace_.budget};
  /// For each cell and plane, the state that has been done at the lowest level.
  Numbering<Key> planes_{workspace_.budget};
  Vector<std::uint32_t> lowest_ = Vector<std::uint32_t>(workspace_.budget);
  std::priority_queue<Turn, Vector<Turn>, std::greater<>> queue_{{},
                                                                 Vector<Turn>(workspace_.budget)};
};

}  // namespace

std::vector<Cell> cells_on_best_routes(Query query, Workspace& workspace, double least) {
  fit_walker(query, workspace);
  std::optional<std::vector<Cell>> cells;
  if (query.has(Feature::break_budget) && query.rules.breaks > 1) {
    Query loose = query;
    loose.rules.breaks = kUnlimited;
    classify(loose);
    Query route = loose;
    simplify_stops(route);
    const double loosest = answer_query(route, workspace).value().cost;
    if (core::with_tolerance(loosest, query.grid, query.rules) >= least)
      cells = BestCells(loose, workspace, least).find(query.rules.breaks);
  }
  if (!cells) cells = BestCells(query, workspace, least).find();
  workspace.stats.kernel = "best cells";
  return std::move(cells).value_or(std::vector<Cell>{});
}

}  // namespace gridroute::detail
