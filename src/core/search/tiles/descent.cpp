// A move is *tight* if it accounts for the difference of the values at its ends. Every value came
// by some tight move, so a route is found by following any that lead downhill; the straightest is
// taken. Where only free moves lead on, they are searched, nearest to the start first; a state that
// is met is erased for the time, so that none is met twice.
#include <algorithm>
#include <stdexcept>
#include <tuple>

#include "search/tiles/layer_tiles.hpp"

namespace gridroute::detail {
namespace {

class Descent {
 public:
  explicit Descent(LayerTiles& layer_tiles)
      : query_(layer_tiles.context.query),
        cell_rules_(layer_tiles.context.table.cell_rules()),
        task_(layer_tiles.task),
        program_(layer_tiles.program),
        store_(layer_tiles.store),
        leads_(layer_tiles.context.workspace.budget),
        level_(layer_tiles.context.workspace.budget) {}
  Descent(const Descent&) = delete;
  Descent& operator=(const Descent&) = delete;
  ~Descent() { store_.restore(); }

  /// Calls `take(state)` from the start, or from the first that is far enough, up to `end`.
  template <class IsFarEnough, class Take>
  void run(const TileState& end, IsFarEnough is_far_enough, Take take) {
    const auto take_from = [&](std::uint32_t at) {
      for (; at != kAbsent; at = leads_[at].successor) take(leads_[at].state);
    };
    for (std::uint32_t at = leads_.append({end, store_.cost(end), kAbsent});;) {
      const Lead lead = leads_[at];
      if (lead.successor != kAbsent && is_far_enough(lead.state, lead.cost)) return take_from(at);
      if (const std::optional<Lead> next = straight_on(lead, at)) {
        at = leads_.append(*next);
        continue;
      }
      if (const std::optional<Cell> start = start_before(lead)) {
        take(TileState{*start, {}, kNoPose});
        return take_from(at);
      }
      downhill_.reset();
      follow_moves(lead, at, true);
      if (!downhill_) follow_moves(lead, at, false);
      if (downhill_) {
        level_.clear();
        at = leads_.append(*downhill_);
        continue;
      }
      store_.erase(lead.state);
      follow_lower_levels(lead);
      if (level_.empty())
        throw std::logic_error("the values of a search by tiles lead to no start");
      std::pop_heap(level_.begin(), level_.end(), std::greater<>{});
      at = level_.back().second;
      level_.pop_back();
    }
  }

  /// The first move that `run` would take back, if that needs no search of a plateau.
  std::optional<TileState> step_down(const TileState& state, double cost) {
    const Lead lead{state, cost, kAbsent};
    if (const std::optional<Cell> start = start_before(lead)) return TileState{*start, {}, kNoPose};
    follows_free_moves_ = false;
    follow_moves(lead, kAbsent, true);
    if (!downhill_) follow_moves(lead, kAbsent, false);
    return downhill_ ? std::optional(downhill_->state) : std::nullopt;
  }

  bool is_accounted_for(const TileState& state, double cost) {
    if (cell_rules_.collect(state.layer.bag, state.cell) != state.layer.bag) return false;
    if (step_down(state, cost)) return true;
    for (TileState lower = state; lower.layer.level-- > 0;) {
      if (store_.cost(lower) <= cost) return true;
    }
    return false;
  }

 private:
  struct Lead {
    TileState state;
    double cost;
    std::uint32_t successor;
    /// The move to the successor.
    const Edge* edge = nullptr;
  };

  [[nodiscard]] std::int64_t distance(const Lead& lead) const {
    const std::int64_t rows = lead.state.cell.row - task_.starts[0].row;
    const std::int64_t cols = lead.state.cell.col - task_.starts[0].col;
    return rows * rows + cols * cols;
  }

  [[nodiscard]] bool is_tight(const Transition& move, Cell from, const Bag& bag, double cost,
                              const Lead& lead, double toll) const {
    const Cell to = lead.state.cell;
    const double most = lead.cost + slack_;
    return cost + move.fixed <= most &&
           cell_rules_.arrival(from, to, cost, cell_rules_.price(move, from, to, bag) + toll) <=
               most;
  }

  /// Calls `visit(cell, toll)` for each cell from which the move may lead to `to`.
  template <class Visit>
  void for_each_origin(const Transition& move, Cell to, Visit visit) const {
    if (move.kind == MoveKind::portal) return cell_rules_.for_each_jump(to, true, visit);
    if (const Cell from = cell_rules_.lattice().wrapped(back_from(to, move.offset));
        query_.grid.contains(from))
      visit(from, 0.0);
  }

  /// The best of all moves, and the commonest: the same straight step once more.
  std::optional<Lead> straight_on(const Lead& lead, std::uint32_t at) {
    const Edge* const edge = lead.edge;
    if (edge == nullptr || edge->from != edge->to || edge->from_level != edge->move->level ||
        edge->move->kind != MoveKind::step || edge->move->passes_corner()) {
      return std::nullopt;
    }
    Lead next{lead.state, 0, at, edge};
    Cell& cell = next.state.cell = back_from(lead.state.cell, edge->move->offset);
    if (!query_.grid.contains(cell)) return std::nullopt;
    next.cost = store_.cost(next.state);
    if (next.cost >= lead.cost ||
        !is_tight(*edge->move, cell, lead.state.layer.bag, next.cost, lead, 0)) {
      return std::nullopt;
    }
    level_.clear();
    return next;
  }

  [[nodiscard]] std::optional<Cell> start_before(const Lead& lead) const {
    const TileState& state = lead.state;
    const auto& starts = task_.starts;
    if (starts.size() == 1 && !query_.has(Feature::wrapping) &&
        manhattan(state.cell, starts[0]) > 2 * kMostReach &&
        !query_.planes.has(Bits::portal, starts[0])) {
      return std::nullopt;
    }
    std::optional<Cell> found;
    for (const Transition* move : program_.first_moves()) {
      if (found || move->level > state.layer.level || program_.pose_of(move->plane) != state.pose)
        continue;
      for_each_origin(*move, state.cell, [&](Cell from, double toll) {
        if (found || !std::binary_search(starts.begin(), starts.end(), from)) return;
        const Bag bag = task_.first_bag(cell_rules_, from);
        if (cell_rules_.collect(bag, state.cell) == state.layer.bag &&
            is_tight(*move, from, bag, 0, lead, toll)) {
          found = from;
        }
      });
    }
    return found;
  }

  /// Either the steps and jumps within the layer, which are quick to try, or all other moves.
  void follow_moves(const Lead& lead, std::uint32_t at, bool is_first_try) {
    const Layer& layer = lead.state.layer;
    const auto follow_from = [&](const Bag& bag) {
      if (cell_rules_.is_dead_end(bag)) return;
      for (const Edge& edge : program_.level(layer.level).entering[lead.state.pose]) {
        const Layer before{edge.from_level, bag};
        if ((before == layer && edge.move->kind != MoveKind::portal) != is_first_try) continue;
        for_each_origin(*edge.move, lead.state.cell, [&](Cell from, double toll) {
          Lead next{{from, before, edge.from}, 0, at, &edge};
          next.cost = store_.cost(next.state);
          if (!is_tight(*edge.move, from, bag, next.cost, lead, toll)) return;
          if (next.cost == lead.cost) {
            if (follows_free_moves_) keep_level(next);
          } else if (!downhill_ || crookedness(next, lead) < crookedness(*downhill_, lead)) {
            downhill_ = next;
          }
        });
      }
    };
    // What lies here may have been picked up just now, or before.
    is_first_try ? follow_from(layer.bag)
                 : cell_rules_.for_each_bag_before(layer.bag, lead.state.cell, follow_from);
  }

  /// A diagonal that costs no more than a straight step is still a longer line.
  [[nodiscard]] std::tuple<bool, bool, std::int64_t> crookedness(const Lead& next,
                                                                 const Lead& lead) const {
    const Transition& move = *next.edge->move;
    return {move.passes_corner() && query_.has(Feature::king),
            lead.edge != nullptr && move.offset != lead.edge->move->offset, distance(next)};
  }

  void follow_lower_levels(Lead lead) {
    lead.edge = nullptr;
    while (lead.state.layer.level-- > 0) {
      if (store_.cost(lead.state) <= lead.cost) return keep_level(lead);
    }
  }

  void keep_level(const Lead& lead) {
    store_.erase(lead.state);
    level_.emplace_back(distance(lead), leads_.append(lead));
    std::push_heap(level_.begin(), level_.end(), std::greater<>{});
  }

  const Query& query_;
  const CellRules& cell_rules_;
  const Task& task_;
  Program& program_;
  TileStore& store_;
  const double slack_ = store_.slack();
  Log<Lead> leads_;
  bool follows_free_moves_ = true;
  /// The best lead to a lower cost, and a heap of those at the same cost.
  std::optional<Lead> downhill_;
  Vector<std::pair<std::int64_t, std::uint32_t>> level_;
};

}  // namespace

std::vector<Cell> descend(LayerTiles& layer_tiles, const TileState& end) {
  std::vector<Cell> cells;
  Descent(layer_tiles)
      .run(
          end, [](const TileState&, double) { return false; },
          [&](const TileState& state) { cells.push_back(state.cell); });
  return cells;
}

std::vector<TileState> descend_until(
    LayerTiles& layer_tiles, const TileState& end,
    const std::function<bool(const TileState&, double)>& is_far_enough) {
  std::vector<TileState> states;
  Descent(layer_tiles).run(end, is_far_enough, [&](const TileState& state) {
    states.push_back(state);
  });
  return states;
}

std::optional<TileState> step_down(LayerTiles& layer_tiles, const TileState& state, double cost) {
  return Descent(layer_tiles).step_down(state, cost);
}

bool is_accounted_for(LayerTiles& layer_tiles, const TileState& state, double cost) {
  return Descent(layer_tiles).is_accounted_for(state, cost);
}

}  // namespace gridroute::detail
