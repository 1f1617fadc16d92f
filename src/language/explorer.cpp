// The search of a rule that no table can hold: Dijkstra's algorithm over cells and modes, which
// takes each mode apart once for all its moves. It must come to what `DeclaredRule::apply` allows.
//
// Where moves only ever become legal, a walker that can go to and fro can put off the rest of its
// route by any number of such laps. An arrival then stands for all those later ones, and the
// search does not grow with the length of a wait.
#include <algorithm>
#include <map>

#include "language/declared_rule.hpp"

namespace gridroute::language {

constexpr std::int64_t kLongestLap = 64;
constexpr double kMostWords = 0x1p32;

/// Words that are 0 at first, and take memory only near those that are used.
class SparseWords {
 public:
  explicit SparseWords(std::uint64_t count) : pages_(count / kPage + 1) {}

  [[gnu::always_inline]] std::uint64_t& operator[](std::uint64_t index) {
    std::unique_ptr<Page>& page = pages_[index / kPage];
    if (!page) [[unlikely]]
      add(page);
    return (*page)[index % kPage];
  }
  [[nodiscard]] std::uint64_t bytes() const { return bytes_ + pages_.size() * sizeof(void*); }

 private:
  static constexpr std::uint64_t kPage = 2048;
  using Page = std::array<std::uint64_t, kPage>;

  [[gnu::noinline]] void add(std::unique_ptr<Page>& page) {
    page = std::make_unique<Page>();
    bytes_ += sizeof(Page);
  }

  std::vector<std::unique_ptr<Page>> pages_;
  std::uint64_t bytes_ = 0;
};

class DeclaredRule::Explorer {
 public:
  Explorer(const DeclaredRule& rule, const core::PlainQuery& query)
      : rule_(rule), query_(query), seen_(static_cast<std::uint64_t>(words_for(rule))) {
    for (const Cell side : rule.step_move_ < 0 ? std::vector<Cell>() : rule.lattice_.sides())
      add_option(rule.step_move_, side);
    for (const OwnMove& own : rule.own_) {
      if (!own.holds_still) add_option(own.move, own.offset);
    }
    is_even_ = query.costs.empty() && !rule.paces_ &&
               std::ranges::all_of(options_, [&](const Option& option) {
                 return option.cost >= 0 && option.cost == options_[0].cost;
               });
  }

  /// A bit for each state; or for each cell and plane, the lowest level or the times of arrival.
  static double words_for(const DeclaredRule& rule) {
    const double states = static_cast<double>(rule.world_->size()) * rule.modes_;
    return rule.paces_ ? 2 * states / rule.digits_[rule.time_].size
                       : states / (rule.levels_ > 1 ? rule.levels_ : 64);
  }

  std::optional<Route> run() {
    for (const Cell start : query_.starts) push({start, rule_.first_mode(), kNone, kUnpaced}, 0);
    State state{.values = rule_.values_};
    for (; !queue_.empty(); queue_.erase(queue_.begin())) {
      auto& [cost, nodes] = *queue_.begin();
      // NOLINTNEXTLINE(modernize-loop-convert): free moves add to the list.
      for (std::size_t taken = 0; taken < nodes.size(); ++taken) {
        if (++unreported_ == 1024) report(0);
        const Node node = nodes[taken];
        if (!is_even_ && is_covered(node, cost, true)) continue;
        load(state, node, cost);
        if (query_.wants_path) {
          state.node.trail = static_cast<std::uint32_t>(trail_.size());
          trail_.emplace_back(static_cast<std::uint32_t>(state.index), node.trail);
        }
        if (is_end(state)) return route_to(state);
        if (rule_.paces_ && node.laps == kUnpaced && finds_lap(state) &&
            is_covered(state.node, cost, true))
          continue;
        expand(state);
      }
      queued_ -= nodes.size();
      last_list_ = nullptr;
    }
    report(0);
    return std::nullopt;
  }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;
  static constexpr int kUnpaced = -1;

  struct Option {
    const DeclaredMove* move;
    Cell offset;
    bool stays;
    bool reads_move;
    /// On a cell that costs 1; -1 if it must be worked out.
    std::int64_t cost;
  };

  struct Node {
    Cell cell;
    int mode;
    std::uint32_t trail;
    /// Those of the route so far, if it has passed a place for them.
    int laps;
  };

  struct State {
    Node node{};
    std::int64_t cost = 0;
    std::int64_t index = 0;
    Values values{};
    Pieces::Places places{};
  };

  void add_option(int index, Cell offset) {
    const DeclaredMove& move = rule_.machine_->moves[index];
    const std::int64_t cost = !move.cost ? query_.step_cost + rule_.step_cost_ - rule_.charged_
                              : move.cost->terms().size() == 1 && move.cost->reads() == 0 &&
                                      (*move.cost)({}) <= kDearestMove
                                  ? (*move.cost)({})
                                  : -1;
    options_.push_back(
        {&move, offset, move.stays() || offset == Cell{}, (rule_.reads_ & kOfTheMove) != 0, cost});
  }

  void report(std::uint64_t more_bytes) {
    query_.report(std::exchange(unreported_, 0), seen_.bytes() + 2 * queued_ * sizeof(Node) +
                                                     trail_.capacity() * sizeof(trail_[0]) +
                                                     more_bytes);
  }

  /// Whether an arrival that is no worse has come before. If not, it `claims` the state.
  [[gnu::always_inline]] bool is_covered(const Node& node, std::int64_t cost, bool claims) {
    const auto key = [&](int plane) {
      return static_cast<std::uint64_t>(plane) * cells_ + world_.index_of(node.cell);
    };
    const auto has_bit = [&](std::uint64_t& word, std::uint64_t which) {
      const bool has_it = (word >> which & 1) != 0;
      if (claims) word |= std::uint64_t{1} << which;
      return has_it;
    };
    const auto reaches = [&](std::uint64_t& word, std::uint64_t value) {
      const bool has_it = word >= value;
      if (claims && !has_it) word = value;
      return has_it;
    };
    const int levels = rule_.levels_;
    if (levels > 1) return reaches(seen_[key(node.mode / levels)], levels - node.mode % levels);
    if (!rule_.paces_) return has_bit(seen_[key(node.mode) / 64], key(node.mode) % 64);
    const int times = rule_.digits_[rule_.time_].size;
    const std::uint64_t first = 2 * key(node.mode / times);
    if (node.laps != kUnpaced) return has_bit(seen_[first], cost % lap_);
    return (lap_ != 0 && (seen_[first] >> cost % lap_ & 1) != 0) ||
           reaches(seen_[first + 1], node.mode % times + 1);
  }

  [[gnu::always_inline]] void push(const Node& node, std::int64_t cost) {
    if (is_covered(node, cost, is_even_)) return;
    if (last_list_ == nullptr || cost != last_cost_) last_list_ = &queue_[last_cost_ = cost];
    last_list_->emplace_back() = {{node.cell.row, node.cell.col}, node.mode, node.trail, node.laps};
    ++queued_;
  }

  void load(State& state, const Node& node, std::int64_t cost) const {
    state.node = node;
    state.cost = cost;
    state.index = world_.index_of(node.cell);
    world_.stand_on(node.cell, state.values);
    for (std::size_t index = 0; const Variable& variable : machine_.variables) {
      const Digit& digit = rule_.digits_[index++];
      if (variable.role != Variable::Role::ended)
        state.values[variable.slot] = digit.value(node.mode);
    }
    state.places[0] = node.cell;
    for (std::size_t nth = 1; const MovingPiece& piece : machine_.pieces) {
      const int slot = machine_.variables[piece.variable].slot;
      state.places[nth++] = {static_cast<int>(state.values[slot]) - world_.first,
                             static_cast<int>(state.values[slot + 1]) - world_.first};
    }
  }

  [[nodiscard]] bool is_end(const State& state) const {
    if ((query_.cells[state.index] & core::PlainQuery::kGoal) == 0) return false;
    if (rule_.ended_ < 0 || rule_.ends_anywhere_) return rule_.may_end_in(state.node.mode);
    return machine_.end.value()(state.values, &world_) != 0 &&
           rule_.may_end_in(with(state.node.mode, rule_.digits_[rule_.ended_], 1));
  }

  /// Moves the walker and the pieces, if the map lets them, and sets what expressions read of that.
  [[gnu::always_inline]] bool lands(State& state, const Option& option, Node& next) const {
    next = state.node;
    if (rule_.pieces_ && !option.stays) {
      Pieces::Places places = state.places;
      if (!rule_.pieces_->step(places, option.offset)) return false;
      next.cell = places[0];
      for (std::size_t nth = 1; const MovingPiece& piece : machine_.pieces) {
        next.mode +=
            (places[nth].row - state.places[nth].row) * rule_.digits_[piece.variable].weight +
            (places[nth].col - state.places[nth].col) * rule_.digits_[piece.variable + 1].weight;
        ++nth;
      }
    } else if (!option.stays) {
      next.cell = {next.cell.row + option.offset.row, next.cell.col + option.offset.col};
      if (!world_.grid.contains(next.cell)) return false;
    }
    if ((query_.cells[world_.index_of(next.cell)] & core::PlainQuery::kOpen) == 0) return false;
    if (!option.reads_move) return true;
    set_move(state.values, option.offset, rule_.sorts_.of(state.node.cell, 0),
             rule_.sorts_.of(next.cell, 0));
    state.values[kPushes] = next.mode != state.node.mode ? 1 : 0;
    return true;
  }

  [[nodiscard]] bool is_allowed(const State& state, const Option& option) const {
    return !option.move->when || (*option.move->when)(state.values, &world_) != 0;
  }

  /// Returns the cost on arriving, and completes `next`; its mode is -1 if a variable forbids that.
  [[gnu::always_inline]] std::int64_t arrive(const State& state, const Option& option,
                                             std::int64_t sets_out, Node& next) const {
    const DeclaredMove& move = *option.move;
    if (!move.sets.empty()) next.mode = rule_.after_sets(next.mode, move, state.values);
    if (next.mode < 0) return 0;
    std::int64_t cost =
        option.cost >= 0 ? option.cost : price(move.cost.value(), state.values, &world_);
    if (!move.cost && !query_.costs.empty() && next.cell != state.node.cell)
      cost = number_of<std::int64_t>(
          std::min(static_cast<double>(cost) * query_.costs[world_.index_of(next.cell)], 0x1p53));
    // Any cost past 2^52 is refused in the end.
    cost = std::min(cost + sets_out, 4 * kDearestMove);
    if (rule_.time_ >= 0)
      next.mode = with(next.mode, rule_.digits_[rule_.time_], rule_.like_time(cost));
    return cost;
  }

  void expand(State& state) {
    for (const Option& option : options_) {
      Node next{};
      if (!lands(state, option, next)) continue;
      // It is quicker to see that a state is known than to ask whether the move is legal.
      if (Node known = next; option.move->when && option.cost >= 0 && option.move->sets.empty()) {
        if (const std::int64_t cost = arrive(state, option, state.cost, known);
            is_covered(known, cost, false))
          continue;
      }
      const std::int64_t laps = is_allowed(state, option) ? 0
                                : next.laps == kUnpaced   ? -1
                                                          : laps_until_allowed(state, option);
      if (laps < 0) continue;
      next.laps += static_cast<int>(laps);
      const std::int64_t cost = arrive(state, option, state.cost + laps * lap_, next);
      if (next.mode >= 0) push(next, cost);
    }
  }

  /// -1 if no number will do.
  std::int64_t laps_until_allowed(State& state, const Option& option) const {
    const std::int64_t now = state.values[kTime];
    const auto will_do = [&](std::int64_t laps) {
      state.values[kTime] = rule_.like_time(now + laps * lap_);
      const bool is_legal = is_allowed(state, option);
      state.values[kTime] = now;
      return is_legal;
    };
    std::int64_t enough = (rule_.digits_[rule_.time_].size - now) / lap_ + 1;
    if (!will_do(enough)) return -1;
    for (std::int64_t too_few = 0; enough - too_few > 1;) {
      const std::int64_t middle = (too_few + enough) / 2;
      (will_do(middle) ? enough : too_few) = middle;
    }
    return enough;
  }

  /// Looks for one or two moves that lead back to the state. All laps of a search take as long.
  bool finds_lap(State& state) {
    const int times = rule_.digits_[rule_.time_].size;
    const auto after = [&](State from, const Option& option) -> std::optional<State> {
      Node next{};
      if (!lands(from, option, next) || !is_allowed(from, option)) return std::nullopt;
      const std::int64_t cost = arrive(from, option, from.cost, next);
      if (next.mode >= 0) load(from, next, cost);
      return next.mode >= 0 ? std::optional(from) : std::nullopt;
    };
    const auto closes_lap = [&](const std::optional<State>& end, std::vector<Cell> cells) {
      const std::int64_t lap = end ? end->cost - state.cost : 0;
      if (!end || end->node.cell != state.node.cell ||
          end->node.mode / times != state.node.mode / times || lap == 0 || lap > kLongestLap ||
          (lap_ != 0 && lap != lap_))
        return false;
      lap_ = lap;
      state.node.laps = 0;
      if (query_.wants_path) laps_[state.node.trail] = std::move(cells);
      return true;
    };
    for (const Option& out : options_) {
      const std::optional<State> there = after(state, out);
      if (closes_lap(there, {state.node.cell})) return true;
      for (std::size_t back = 0; there && back < options_.size(); ++back) {
        if (closes_lap(after(*there, options_[back]), {state.node.cell, there->node.cell}))
          return true;
      }
    }
    return false;
  }

  Route route_to(const State& end) {
    report(query_.wants_path ? 2 * sizeof(Cell) * static_cast<std::uint64_t>(end.node.laps + 1)
                             : 0);
    Route route{static_cast<double>(end.cost)};
    for (std::uint32_t at = end.node.trail; at != kNone; at = trail_[at].second) {
      const auto lap = laps_.find(at);
      for (int left = lap == laps_.end() ? 0 : end.node.laps; left > 0; --left)
        route.path.insert(route.path.end(), lap->second.begin(), lap->second.end());
      route.path.push_back(world_.cell_at(trail_[at].first));
    }
    std::ranges::reverse(route.path);
    return route;
  }

  const DeclaredRule& rule_;
  const core::PlainQuery& query_;
  const StateMachine& machine_ = *rule_.machine_;
  const World& world_ = *rule_.world_;
  const std::uint64_t cells_ = world_.size();
  std::vector<Option> options_;
  /// All moves cost the same, so a state's first arrival is its best.
  bool is_even_ = false;
  SparseWords seen_;
  std::map<std::int64_t, std::vector<Node>> queue_;
  std::vector<Node>* last_list_ = nullptr;
  std::int64_t last_cost_ = 0;
  std::uint64_t queued_ = 0;
  std::uint64_t unreported_ = 0;
  /// A cell, and the entry before it.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> trail_;
  /// What a lap costs, once one is found; and by entry of the trail, its cells from last to first.
  std::int64_t lap_ = 0;
  std::map<std::uint32_t, std::vector<Cell>> laps_;
};

bool DeclaredRule::can_search() const {
  return !sorts_.fit_table() && phases_.size() == 1 && !real_values_ &&
         Explorer::words_for(*this) < kMostWords;
}

std::optional<Route> DeclaredRule::search(const core::PlainQuery& query) const {
  if (query.cells.size() != world_->size())
    throw InputError("the rule '" + name() + "' was made for a map of another size");
  return Explorer(*this, query).run();
}

}  // namespace gridroute::language
