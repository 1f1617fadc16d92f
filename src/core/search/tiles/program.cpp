#include "search/tiles/program.hpp"

#include <algorithm>
#include <cstdlib>

namespace gridroute::detail {
namespace {

/// The moves between two poses by one offset, whatever the ground.
struct Feed {
  std::uint32_t from;
  Cell offset;
  Price price;
};

std::vector<Feed> feeds_into(std::uint32_t pose, std::uint32_t level, std::span<const Edge> edges,
                             bool prices_by_offset) {
  std::vector<Feed> feeds;
  for (const Edge& edge : edges) {
    const Transition& move = *edge.move;
    if (edge.to != pose || move.level != level) continue;
    const auto price_of = [&](Feed& feed) -> double& {
      return move.ground == Ground::wall ? feed.price.wall : feed.price.open;
    };
    const bool is_by_offset = prices_by_offset || move.obstacles != Obstacles::none ||
                              move.ahead != Ahead::any || move.gate != nullptr;
    const Price closed{
        kInfinity,  kInfinity,      move.per_cell, is_by_offset ? move.offset : Cell{},
        move.kind,  move.obstacles, move.ahead,    move.gate != nullptr ? *move.gate : Gate{},
        move.asked, move.lines};
    auto feed = std::find_if(feeds.begin(), feeds.end(), [&](Feed other) {
      const bool has_room = price_of(other) == kInfinity;
      other.price.open = other.price.wall = kInfinity;
      return has_room && other.from == edge.from && other.offset == move.offset &&
             other.price == closed;
    });
    if (feed == feeds.end()) feed = feeds.insert(feed, {edge.from, move.offset, closed});
    price_of(*feed) = move.fixed;
  }
  return feeds;
}

std::uint32_t number_of(const Price& price, std::vector<Price>& prices) {
  auto found = std::find(prices.begin(), prices.end(), price);
  if (found == prices.end()) found = prices.insert(found, price);
  return static_cast<std::uint32_t>(found - prices.begin());
}

/// A pose that feeds itself gets a pass down and a pass up, so that each follows its own way at
/// once.
void add_passes(Stage& stage, std::uint32_t pose, std::span<const Feed> feeds, bool is_inner) {
  const auto feeds_itself = [&](const Feed& feed) { return is_inner && feed.from == pose; };
  const auto feeds_rows = [&](int way) {
    return std::any_of(feeds.begin(), feeds.end(), [&](const Feed& feed) {
      return feeds_itself(feed) && feed.offset.row * way > 0;
    });
  };
  const bool has_two_ways = feeds_rows(1) && feeds_rows(-1);
  for (const int way : {1, -1}) {
    if (!has_two_ways && (way < 0) != feeds_rows(-1)) continue;
    Pass pass{pose, way < 0};
    for (const Feed& feed : feeds) {
      const int ahead = feed.offset.row * way;
      if (has_two_ways && (ahead < 0 || (ahead == 0 && way < 0 && !feeds_itself(feed)))) continue;
      const std::uint32_t price = number_of(feed.price, stage.prices);
      if (feeds_itself(feed) && feed.offset == Cell{way, 0} && pass.chain == kAbsent) {
        pass.chain = price;
        continue;
      }
      if (pass.count == Pass::kMostSources) {
        stage.passes.push_back(pass);
        pass = {pose, way < 0, std::exchange(stage.passes.back().chain, kAbsent)};
      }
      pass.sources[pass.count++] = {feed.from, feed.offset, price};
      pass.reads |= BitSet{1} << feed.from;
    }
    if (pass.count > 0 || pass.chain != kAbsent) stage.passes.push_back(pass);
  }
}

void find_slants(Pass& pass) {
  const int way = pass.is_upward ? -1 : 1;
  std::size_t found = 0;
  for (const auto& [place, col] : {std::pair(2, 1), {3, -1}}) {
    for (Source& source : std::span(pass.sources).first(pass.count)) {
      if (source.pose != pass.pose || source.offset != Cell{way, col}) continue;
      if (pass.count == Pass::kMostSources) std::swap(source, pass.sources[place]);
      ++found;
      break;
    }
  }
  pass.chains_slants = found == 2 && pass.count == Pass::kMostSources && pass.chain != kAbsent;
}

void connect(std::vector<Pass>& passes) {
  if (passes.size() > kMostBits) throw TooIntricate{};
  for (std::size_t reader = 0; reader < passes.size(); ++reader) {
    find_slants(passes[reader]);
    const BitSet own = passes[reader].chain == kAbsent ? 0 : BitSet{1} << passes[reader].pose;
    for (std::size_t writer = 0; writer < passes.size(); ++writer) {
      const BitSet reads = passes[reader].reads | (writer == reader ? 0 : own);
      passes[writer].wakes |= (reads >> passes[writer].pose & 1) << reader;
    }
    passes[reader].reads |= own;
  }
}

}  // namespace

Program::Program(const Query& query, RuleTable& table, MemoryBudget& budget,
                 std::span<const Mode> firsts)
    : table_(table),
      budget_(budget),
      prices_by_offset_(query.features.has_any(
          kMovePrices |
          Features{Feature::exits, Feature::times, Feature::average_costs, Feature::backward})),
      is_shaped_(query.features.has_any(kShapes)),
      level_numbers_(budget),
      levels_(budget) {
  for (Mode first : firsts) {
    first.bag = {};
    const std::span<const Transition> moves = table.transitions(table.number(first));
    meet(moves);
    for (const Transition& move : moves) {
      if (move.mode != kAbsent) first_moves_.push_back(&move);
    }
  }
  // The lowest level can do all that any other can, so it meets every pose.
  for (std::uint32_t pose = 0; pose < poses(); ++pose) {
    meet(table.transitions(table.number(mode_of(pose, 0))));
  }
}

void Program::meet(std::span<const Transition> moves) {
  for (const Transition& move : moves) {
    if (move.mode == kAbsent) continue;
    if (std::find(planes_.begin(), planes_.end(), move.plane) == planes_.end()) {
      planes_.push_back(move.plane);
    }
    if (is_shaped_ && move.ahead != Ahead::any) throw TooIntricate{};
    reach_ = std::max({reach_, std::abs(move.offset.row), std::abs(move.offset.col)});
    is_slanted_ = is_slanted_ || (move.offset.row != 0 && move.offset.col != 0);
    dearest_fixed_ = std::max(dearest_fixed_, move.fixed);
    dearest_per_cell_ = std::max(dearest_per_cell_, move.per_cell);
  }
  if (planes_.size() > kMostBits || reach_ > kMostReach) throw TooIntricate{};
}

std::uint32_t Program::pose_of(std::uint32_t plane) const {
  return static_cast<std::uint32_t>(std::find(planes_.begin(), planes_.end(), plane) -
                                    planes_.begin());
}

Level& Program::slot(std::uint32_t number) {
  const auto [index, is_new] = level_numbers_.add(number);
  if (is_new) levels_.emplace_back(std::make_unique<Level>())->entering.resize(poses());
  return *levels_[index];
}

const Level& Program::level(std::uint32_t number) {
  Level& level = slot(number);
  if (!level.stages.empty()) return level;
  const auto shape = std::tuple(poses(), reach_, is_slanted_);
  level.stages.push_back({number});
  for (std::uint32_t pose = 0; pose < poses(); ++pose) {
    const auto moves = table_.transitions(table_.number(mode_of(pose, number)));
    meet(moves);
    // Only a rule that is wrong to say that a lower mode is better can bring anything new.
    if (shape != std::tuple(poses(), reach_, is_slanted_)) throw TooIntricate{};
    for (const Transition& move : moves) {
      if (move.mode == kAbsent) continue;
      const Edge edge{&move, number, pose, pose_of(move.plane)};
      slot(move.level).entering[edge.to].push_back(edge);
      (move.kind == MoveKind::portal ? level.by_portal : level.leaving).push_back(edge);
      if (move.kind == MoveKind::portal) continue;
      const auto is_its_stage = [&](const Stage& stage) { return stage.level == move.level; };
      if (std::none_of(level.stages.begin(), level.stages.end(), is_its_stage)) {
        level.stages.push_back({move.level});
      }
    }
  }
  for (Stage& stage : level.stages) {
    for (std::uint32_t pose = 0; pose < poses(); ++pose) {
      add_passes(stage, pose, feeds_into(pose, stage.level, level.leaving, prices_by_offset_),
                 stage.level == number);
    }
  }
  connect(level.stages[0].passes);
  // Charged by a bound, as a level is many small arrays.
  const std::uint64_t bytes =
      sizeof(Level) + level.leaving.size() * 2 * (2 * sizeof(Edge) + sizeof(Pass));
  budget_.charge(bytes);
  charged_ += bytes;
  return level;
}

}  // namespace gridroute::detail
