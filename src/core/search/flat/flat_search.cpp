// The general kernel for even ground without a useful estimate, such as corridors: Dijkstra's
// algorithm over flat arrays, with no queue and no branch on any cell.
//
// The states are listed as they are settled, and so in order of cost. Each price has a cursor in
// that list, and makes its moves from a state once the search has come to what they would cost. An
// arrival is therefore final at once. The list also holds the route.
#include <algorithm>
#include <cstring>

#include "core/costs.hpp"
#include "cpu/dispatch.hpp"
#include "search/flat/flat_table.hpp"

namespace gridroute::detail {
namespace {

template <class Bar>
class FlatSearch {
 public:
  FlatSearch(const Context& context, const Task& task, const FlatTable& flat)
      : context_(context),
        query_(context.query),
        workspace_(context.workspace),
        table_(context.table),
        task_(task),
        flat_(flat),
        bars_(workspace_.budget, std::size_t{flat.planes} * flat.area, Fill::none),
        guards_(workspace_.budget),
        max_cost_(core::with_tolerance(task.max_cost, query_.grid, query_.rules)) {
    for (const FlatRow& row : flat.rows)
      most_moves_ = std::max<std::size_t>(most_moves_, row.end - row.begin);
    for (ModeId mode = 0; mode < flat.modes; ++mode)
      plane_starts_.push_back(table_.place(mode).plane * flat.area);
  }

  template <Isa>
  [[gnu::always_inline]] Findings run() {
    lay_out_bars();
    leave_starts();
    flat_.prices.size() == 1   ? spread<1>()
    : flat_.prices.size() == 2 ? spread<2>()
                               : spread<FlatTable::kMostPrices>();
    Findings findings{Vector<Leg>(workspace_.budget)};
    if (!end_) return findings;
    findings.legs.push_back({kFinish, {}, max_cost_});
    if (task_.wants_path) findings.paths.push_back(trace(*end_));
    return findings;
  }

 private:
  /// States of one cost, from `begin` up to the next group.
  struct Group {
    double cost;
    std::size_t begin;
  };
  using Cursors = std::array<std::size_t, FlatTable::kMostPrices>;

  [[gnu::always_inline]] void lay_out_bars() {
    const auto open_bar = static_cast<Bar>(kPerLevel * (table_.top_level() + 1));
    const auto wall_bar = static_cast<Bar>(query_.rules.breaks > 0 ? open_bar | kWallBit : 0);
    const auto cols = static_cast<std::size_t>(query_.grid.cols());
    std::fill_n(bars_.data(), flat_.area, 0);
    for (int row = 0; row < query_.grid.rows(); ++row) {
      const std::uint8_t* __restrict const open =
          query_.planes.columns_from(query_.planes.open(), {row, 0});
      const std::uint8_t* __restrict const wall =
          query_.planes.columns_from(query_.planes.wall(), {row, 0});
      const auto bit = static_cast<std::uint8_t>(1U << (row & 7));
      Bar* __restrict const bars = &bars_[flat_.number_of({row, 0})];
      for (std::size_t col = 0; col < cols; ++col)
        bars[col] =
            ((open[col] & bit) != 0 ? open_bar : 0) | ((wall[col] & bit) != 0 ? wall_bar : 0);
      workspace_.pass_time(cols / 64 + 1);
    }
    for (const Cell goal : query_.goals) {
      if (Bar& bar = bars_[flat_.number_of(goal)]; bar != 0) bar |= kGoalBit;
    }
    flat_.for_each_guard(context_, [&](std::uint32_t number, std::uint32_t guard) {
      guards_.ensure(flat_.area, Fill::zeros);
      guards_[number] |= guard;
      bars_[number] |= kGuardBit;
    });
    for (std::size_t plane = 1; plane < flat_.planes; ++plane)
      std::copy_n(bars_.data(), flat_.area, &bars_[plane * flat_.area]);
  }

  void leave_starts() {
    const ModeId mode = table_.number(task_.modes[0]);
    states_.ensure(task_.starts.size() + kLeastRoom, Fill::none);
    groups_.ensure(kLeastRoom, Fill::none);
    std::size_t size = 0;
    for (const Cell start : task_.starts) {
      const std::uint32_t number = flat_.number_of(start, table_.place(mode).plane);
      bars_[number] = kPerLevel * table_.place(mode).level | (bars_[number] & kFlags);
      states_[size++] = {number, FlatState::kNoMove << FlatState::kModeBits | mode};
    }
    groups_[0] = {0, 0};
    groups_[1] = {kInfinity, size};
    look_for_ends(0, size, 0);
  }

  template <std::size_t MostPrices>
  [[gnu::always_inline]] void spread() {
    std::array<double, MostPrices> prices;
    prices.fill(kInfinity);
    std::ranges::copy(flat_.prices, prices.begin());
    Cursors cursors{};
    // The last group is empty, and never due.
    for (std::size_t last = 1, tried = 0;;) {
      std::size_t which = 0;
      double cost = groups_[cursors[0]].cost + prices[0];
      for (std::size_t other = 1; other < MostPrices; ++other) {
        const double due = groups_[cursors[other]].cost + prices[other];
        // Free moves go last, and so from all the states of one cost together.
        which = due <= cost ? other : which;
        cost = std::min(cost, due);
      }
      if (cost >= max_cost_ && (cost > max_cost_ || cost == kInfinity || is_best_))
        return workspace_.count(done_ + groups_[last].begin - counted_);
      const std::size_t count = groups_[cursors[which] + 1].begin - groups_[cursors[which]].begin;
      if (groups_[last].begin + count * most_moves_ >= states_.size() || last + 2 > groups_.size())
          [[unlikely]]
        last = make_room(cursors, last, count * most_moves_);
      const std::size_t begin = groups_[last].begin;
      FlatState* out = &states_[begin];
      const std::uint32_t met = expand({&states_[groups_[cursors[which]++].begin], count},
                                       &flat_.rows[which * flat_.modes], out);
      const auto end = static_cast<std::size_t>(out - states_.data());
      // A group can grow only while no cursor has passed it.
      const bool is_new = int{end != begin} & (int{cost != groups_[last - 1].cost} |
                                               int{prices[0] == 0} | int{cursors[0] == last});
      groups_[last].cost = cost;
      last += is_new ? 1 : 0;
      groups_[last] = {kInfinity, end};
      if ((met & kGoalBit) != 0) [[unlikely]]
        look_for_ends(begin, end, cost);
      if ((tried += count) >= kLeastRoom / 4) [[unlikely]] {
        workspace_.effort += std::exchange(tried, 0);
        workspace_.spend(done_ + end - std::exchange(counted_, done_ + end));
      }
    }
  }

  /// Appends the states that the rows' moves settle, and returns the flags of all. A load may wait
  /// for the address of every store before it. So moves are first tried in bulk, with stores whose
  /// addresses depend on no bar.
  [[gnu::always_inline]] std::uint32_t expand(std::span<const FlatState> states,
                                              const FlatRow* rows, FlatState*& out) {
    Bar* const bars = bars_.data();
    const FlatMove* const moves = flat_.moves.data();
    std::uint32_t met = 0;
    struct Try {
      std::uint32_t number;
      const FlatMove* move;
    };
    std::array<Try, 64> tried;
    const FlatState* state = states.data();
    for (const FlatState* const end = state + states.size(); state != end;) {
      auto* next = tried.data();
      // The latest is the lowest bit.
      std::uint64_t lowers = 0;
      do {
        const FlatRow row = rows[state->mode()];
        const std::uint32_t from = state->number;
        // A later state most likely has the same moves, of which the first two leave its row.
        for (const std::uint32_t way : {0, 1})
          __builtin_prefetch(bars + (state[std::min<std::ptrdiff_t>(10, end - state - 1)].number +
                                     moves[row.begin + way].stride));
        const auto offer = [&](const FlatMove* move) GRIDROUTE_INLINE {
          const std::uint32_t bar = bars[from + move->stride];
          *next++ = {from + move->stride, move};
          lowers += lowers + (move->bars[bar & kWallBit] < bar ? 1 : 0);
        };
        const FlatMove* move = moves + row.begin;
        const FlatMove* const guarded = moves + row.guarded;
        for (; guarded - move >= 2; move += 2) {
          offer(move);
          offer(move + 1);
        }
        if (move != guarded) offer(move++);
        if (row.guarded == row.end || (bars[from] & kGuardBit) == 0) continue;
        for (const std::uint32_t guards = guards_[from - plane_starts_[state->mode()]];
             move != moves + row.end; ++move) {
          offer(move);
          lowers &= ~std::uint64_t{(guards & move->guard) == 0};
        }
      } while (++state != end && next <= &tried[64 - FlatTable::kMostInRow]);
      for (; lowers != 0; lowers &= lowers - 1) {
        const auto [number, move] = next[-1 - std::countr_zero(lowers)];
        const std::uint32_t bar = bars[number];
        const std::uint32_t offer = move->bars[bar & kWallBit];
        if (offer >= bar) continue;
        *out++ = {number, move->tags[bar & kWallBit]};
        bars[number] = static_cast<Bar>(offer & (bar | ~kFlags));
        met |= bar;
      }
    }
    return met;
  }

  /// Sets aside the states that every cursor has passed, so that the rest stay in the cache.
  /// Returns the new number of the last group.
  [[gnu::noinline]] std::size_t make_room(Cursors& cursors, std::size_t last, std::size_t wanted) {
    const std::span in_use(cursors.data(), flat_.prices.size());
    const std::size_t first = std::ranges::min(in_use);
    const std::size_t passed = groups_[first].begin;
    if (task_.wants_path)
      past_.emplace_back(states_.data(), states_.data() + passed, workspace_.budget);
    const auto keep = [&]<class T>(Buffer<T>& all, std::size_t from, std::size_t to,
                                   std::size_t more) {
      Buffer<T> larger(workspace_.budget);
      if (2 * (to - from + more) > all.size()) larger.ensure(3 * (to - from + more), Fill::none);
      std::memmove(larger.size() != 0 ? larger.data() : all.data(), all.data() + from,
                   (to - from) * sizeof(T));
      if (larger.size() != 0) all.swap(larger);
    };
    keep(states_, passed, groups_[last].begin, wanted);
    keep(groups_, first, last + 1, 2);
    for (std::size_t& cursor : in_use) cursor -= first;
    for (Group& group : std::span(groups_.data(), last + 1 - first)) group.begin -= passed;
    done_ += passed;
    return last - first;
  }

  [[gnu::noinline]] void look_for_ends(std::size_t begin, std::size_t end, double cost) {
    for (std::size_t at = begin; at < end; ++at) {
      const ModeRow& row = table_.place(states_[at].mode());
      if ((bars_[states_[at].number] & kGoalBit) == 0 || !row.may_end || row.level >= end_level_)
        continue;
      end_ = done_ + at;
      end_level_ = row.level;
      max_cost_ = cost;
      is_best_ = row.level == 0 || !task_.wants_path || !query_.has(Feature::break_budget);
    }
  }

  /// Each state is listed once, and after the one that it came from.
  std::vector<Cell> trace(std::size_t end) {
    past_.emplace_back(states_.data(), states_.data() + (end < done_ ? 0 : end - done_ + 1),
                       workspace_.budget);
    std::size_t piece = past_.size() - 1;
    std::size_t first = done_;
    while (first > end) first -= past_[--piece].size();
    const FlatState* at = &past_[piece][end - first];
    std::vector<Cell> path{flat_.cell_of(at->number)};
    while (at->move() != FlatState::kNoMove) {
      const auto& [mode, offset] = flat_.origins[at->move()];
      const std::uint32_t number = at->number - flat_.moves[at->move()].stride;
      path.push_back(back_from(path.back(), offset));
      do {
        for (; at == past_[piece].data(); at = past_[piece].data() + past_[piece].size()) --piece;
        --at;
      } while (at->number != number || at->mode() != mode);
    }
    std::ranges::reverse(path);
    return path;
  }

  static constexpr std::size_t kLeastRoom = 4096;

  const Context& context_;
  const Query& query_;
  Workspace& workspace_;
  RuleTable& table_;
  const Task& task_;
  const FlatTable& flat_;
  Buffer<Bar> bars_;
  Buffer<std::uint8_t> guards_;
  std::vector<std::uint32_t> plane_starts_;
  std::size_t most_moves_ = 0;
  Buffer<FlatState> states_{workspace_.budget};
  Buffer<Group> groups_{workspace_.budget};
  /// The `done_` states that were set aside, if the route is wanted.
  Vector<Vector<FlatState>> past_ = Vector<Vector<FlatState>>(workspace_.budget);
  std::size_t done_ = 0;
  std::size_t counted_ = 0;
  /// The best ending so far, by its place in the whole list, and whether another may yet beat it.
  std::optional<std::size_t> end_;
  std::uint32_t end_level_ = UINT32_MAX;
  bool is_best_ = false;
  double max_cost_;
};

}  // namespace

std::optional<Findings> search_flat(const Context& context, const Task& task) {
  const std::optional<FlatTable> flat = FlatTable::compile(context, task);
  if (!flat || context.table.top_level() >= UINT16_MAX / kPerLevel) return std::nullopt;
  if (context.table.top_level() < UINT8_MAX / kPerLevel) {
    FlatSearch<std::uint8_t> search(context, task, *flat);
    return on_active_isa(search);
  }
  FlatSearch<std::uint16_t> search(context, task, *flat);
  return on_active_isa(search);
}

}  // namespace gridroute::detail
