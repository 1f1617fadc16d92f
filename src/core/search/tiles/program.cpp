#include "search/tiles/program.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace gridroute::detail {
namespace {

constexpr double kForbidden = std::numeric_limits<double>::infinity();

/// The moves between two poses by one offset, whatever the ground.
struct Link {
  std::uint32_t from;
  Cell offset;
  Price price;
};

std::vector<Link> links_into(std::uint32_t pose, std::uint32_t level, std::span<const Edge> edges) {
  std::vector<Link> links;
  for (const Edge& edge : edges) {
    const Transition& move = *edge.move;
    if (edge.to != pose || move.level != level) continue;
    const Cell corner = move.passes_corner() ? move.offset : Cell{};
    const auto price_of = [&](Link& link) -> double& {
      return move.ground == Ground::wall ? link.price.wall : link.price.open;
    };
    auto link = std::find_if(links.begin(), links.end(), [&](Link& other) {
      return other.from == edge.from && other.offset == move.offset &&
             other.price.corner == corner && price_of(other) == kForbidden;
    });
    if (link == links.end()) {
      link = links.insert(
          link, {edge.from, move.offset, {kForbidden, 0, kForbidden, corner, move.is_wait()}});
    }
    price_of(*link) = move.fixed + (move.ground == Ground::wall ? move.per_cell : 0);
    if (move.ground == Ground::open) link->price.per_cell = move.per_cell;
  }
  return links;
}

std::uint32_t number_of(const Price& price, std::vector<Price>& prices) {
  auto found = std::find(prices.begin(), prices.end(), price);
  if (found == prices.end()) found = prices.insert(found, price);
  return static_cast<std::uint32_t>(found - prices.begin());
}

/// A pose that feeds itself gets a pass down and a pass up, so that each follows its own way at
/// once.
void add_passes(Stage& stage, std::uint32_t pose, std::span<const Link> links, bool is_inner) {
  const auto feeds_itself = [&](const Link& link) { return is_inner && link.from == pose; };
  const auto feeds_rows = [&](int way) {
    return std::any_of(links.begin(), links.end(), [&](const Link& link) {
      return feeds_itself(link) && link.offset.row * way > 0;
    });
  };
  const bool has_two_ways = feeds_rows(1) && feeds_rows(-1);
  for (const int way : {1, -1}) {
    if (!has_two_ways && (way < 0) != feeds_rows(-1)) continue;
    Pass pass{pose, way < 0};
    for (const Link& link : links) {
      const int ahead = link.offset.row * way;
      if (has_two_ways && (ahead < 0 || (ahead == 0 && way < 0 && !feeds_itself(link)))) continue;
      const std::uint32_t price = number_of(link.price, stage.prices);
      if (feeds_itself(link) && link.offset == Cell{way, 0} && pass.chain == kAbsent) {
        pass.chain = price;
        continue;
      }
      if (pass.count == Pass::kMostSources) {
        stage.passes.push_back(pass);
        pass = {pose, way < 0, std::exchange(stage.passes.back().chain, kAbsent)};
      }
      pass.sources[pass.count++] = {link.from, link.offset, price};
      pass.reads |= BitSet{1} << link.from;
    }
    if (pass.count > 0 || pass.chain != kAbsent) stage.passes.push_back(pass);
  }
}

void connect(std::vector<Pass>& passes) {
  if (passes.size() > kMostBits) throw TooIntricate{};
  for (std::size_t reader = 0; reader < passes.size(); ++reader) {
    const BitSet own = passes[reader].chain == kAbsent ? 0 : BitSet{1} << passes[reader].pose;
    for (std::size_t writer = 0; writer < passes.size(); ++writer) {
      const BitSet reads = passes[reader].reads | (writer == reader ? 0 : own);
      passes[writer].wakes |= (reads >> passes[writer].pose & 1) << reader;
    }
    passes[reader].reads |= own;
  }
}

}  // namespace

Program::Program(RuleTable& table, MemoryBudget& budget, Mode first)
    : table_(table), budget_(budget), level_numbers_(budget), levels_(budget) {
  first.keys = first.visited = 0;
  first_moves_ = table.transitions(table.number(first));
  meet(first_moves_);
  // The lowest level can do all that any other can, so it meets every pose.
  for (std::uint32_t pose = 0; pose < poses(); ++pose) {
    meet(table.transitions(table.number(mode_of(pose))));
  }
}

void Program::meet(std::span<const Transition> moves) {
  for (const Transition& move : moves) {
    if (move.mode == kAbsent) continue;
    if (std::find(planes_.begin(), planes_.end(), move.plane) == planes_.end()) {
      planes_.push_back(move.plane);
    }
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
    const auto moves = table_.transitions(table_.number(table_.at_level(mode_of(pose), number)));
    meet(moves);
    // Only a rule that is wrong to say that a lower mode is better can bring anything new.
    if (shape != std::tuple(poses(), reach_, is_slanted_)) throw TooIntricate{};
    for (const Transition& move : moves) {
      if (move.mode == kAbsent) continue;
      level.leaving.push_back({&move, number, pose, pose_of(move.plane)});
      slot(move.level).entering[pose_of(move.plane)].push_back(level.leaving.back());
      const auto is_its_stage = [&](const Stage& stage) { return stage.level == move.level; };
      if (std::none_of(level.stages.begin(), level.stages.end(), is_its_stage)) {
        level.stages.push_back({move.level});
      }
    }
  }
  for (Stage& stage : level.stages) {
    for (std::uint32_t pose = 0; pose < poses(); ++pose) {
      add_passes(stage, pose, links_into(pose, stage.level, level.leaving), stage.level == number);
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
