// A move is *tight* if it costs just the difference of the values at its ends. Every value came by
// some tight move, so a route is found by following any that lead downhill. Where only free moves
// lead on, they are searched, nearest to the start first; a state that is met is erased for the
// time, so that none is met twice.
#include "search/tiles/descent.hpp"

#include <algorithm>
#include <stdexcept>

namespace gridroute::detail {
namespace {

class Descent {
 public:
  Descent(const Setting& setting, const Plan& plan, Program& program, Atlas& atlas)
      : query_(setting.query),
        table_(setting.table),
        plan_(plan),
        program_(program),
        atlas_(atlas),
        leads_(setting.workspace.budget),
        level_(setting.workspace.budget) {}

  std::vector<Cell> run(const TileState& end) {
    for (std::uint32_t at = leads_.append({end, atlas_.cost(end), kAbsent});;) {
      const Lead lead = leads_[at];
      if (follows_start(lead)) return cells_from(at);
      downhill_.reset();
      follow_moves(lead, at, true);
      if (!downhill_) follow_moves(lead, at, false);
      if (downhill_) {
        level_.clear();
        at = leads_.append(*downhill_);
        continue;
      }
      atlas_.erase(lead.state);
      follow_lower_levels(lead);
      if (level_.empty())
        throw std::logic_error("the values of a search by tiles lead to no start");
      std::pop_heap(level_.begin(), level_.end(), std::greater<>{});
      at = level_.back().second;
      level_.pop_back();
    }
  }

 private:
  struct Lead {
    TileState state;
    double cost;
    std::uint32_t successor;
  };

  [[nodiscard]] std::int64_t distance(const Lead& lead) const {
    const std::int64_t rows = lead.state.cell.row - plan_.start.row;
    const std::int64_t cols = lead.state.cell.col - plan_.start.col;
    return rows * rows + cols * cols;
  }

  [[nodiscard]] bool follows_start(const Lead& lead) const {
    const auto& [cell, layer, pose] = lead.state;
    if (manhattan(cell, plan_.start) > 2 * kMostReach) return false;
    const Mode held = table_.collect(plan_.mode, cell, plan_.tracks_targets());
    if (held.keys != layer.keys || held.visited != layer.visited) return false;
    return std::ranges::any_of(program_.first_moves(), [&, &state =
                                                               lead.state](const Transition& move) {
      return move.mode != kAbsent && moved(plan_.start, move.offset) == state.cell &&
             move.level <= state.layer.level && program_.pose_of(move.plane) == state.pose &&
             table_.cost_on_map(move, plan_.start, plan_.mode.keys).value_or(kEndless) <= lead.cost;
    });
  }

  /// Either the moves within the layer, or those from other layers.
  void follow_moves(const Lead& lead, std::uint32_t at, bool within_layer) {
    const auto& [cell, layer, pose] = lead.state;
    // What lies here may have been picked up just now, or before.
    const Mode found = within_layer ? Mode{} : table_.collect({}, cell, plan_.tracks_targets());
    for (unsigned fresh = 0; fresh < 4; ++fresh) {
      if ((fresh % 2 == 1 && found.keys == 0) || (fresh / 2 == 1 && found.visited == 0)) continue;
      for (const Edge& edge : program_.level(layer.level).entering[pose]) {
        const Transition& move = *edge.move;
        const TileState before{{cell.row - move.offset.row, cell.col - move.offset.col},
                               {edge.from_level, layer.keys ^ (fresh % 2 * found.keys),
                                layer.visited ^ (fresh / 2 * found.visited)},
                               edge.from};
        if ((before.layer == layer) != within_layer || !query_.grid.contains(before.cell)) continue;
        const Lead next{before, atlas_.cost(before), at};
        if (next.cost + move.fixed > lead.cost ||
            next.cost +
                    table_.cost_on_map(move, before.cell, before.layer.keys).value_or(kEndless) >
                lead.cost) {
          continue;
        }
        if (next.cost == lead.cost) {
          keep_level(next);
        } else if (!downhill_ || distance(next) < distance(*downhill_)) {
          downhill_ = next;
        }
      }
    }
  }

  void follow_lower_levels(Lead lead) {
    while (lead.state.layer.level-- > 0) {
      if (atlas_.cost(lead.state) <= lead.cost) return keep_level(lead);
    }
  }

  void keep_level(const Lead& lead) {
    atlas_.erase(lead.state);
    level_.emplace_back(distance(lead), leads_.append(lead));
    std::push_heap(level_.begin(), level_.end(), std::greater<>{});
  }

  [[nodiscard]] std::vector<Cell> cells_from(std::uint32_t at) const {
    std::vector<Cell> cells{plan_.start};
    for (; at != kAbsent; at = leads_[at].successor) cells.push_back(leads_[at].state.cell);
    return cells;
  }

  const Query& query_;
  const RuleTable& table_;
  const Plan& plan_;
  Program& program_;
  Atlas& atlas_;
  Log<Lead> leads_;
  /// The best lead to a lower cost, and a heap of those at the same cost.
  std::optional<Lead> downhill_;
  Vector<std::pair<std::int64_t, std::uint32_t>> level_;
};

}  // namespace

std::vector<Cell> descend(const Setting& setting, const Plan& plan, Program& program, Atlas& atlas,
                          const TileState& end) {
  std::vector<Cell> cells = Descent(setting, plan, program, atlas).run(end);
  atlas.restore();
  return cells;
}

}  // namespace gridroute::detail
