// One search by tiles on several threads.
//
// The map is cut into sectors round the start, which the members own in turn. The front of the
// search crosses them all, and routes run along their borders more than across. Each member is a
// whole search with a store of its own, and so they share nothing while they work. When the turn of
// another's tile comes, it is not relaxed but sent to its owner, at the end of the round.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>

#include "core/cores.hpp"
#include "search/on_exit.hpp"
#include "search/tiles/tile_search.hpp"

namespace gridroute::detail {

template <class Lane>
class TileTeam {
 public:
  explicit TileTeam(TileSearch<Lane>& leader) : leader_(leader) {}

  /// Ends the leader's search. Returns false, and does nothing, if it cannot have another thread.
  bool run() {
    size_ = std::min(core::threads_for(workspace_.limits), kMostMembers);
    if (!core::kHasThreads || size_ < 2) return false;
    members_.emplace_back(leader_);
    while (members_.size() < size_) members_.emplace_back(helpers_.emplace_back(leader_).search);
    if (!work_together()) return false;
    for (Member& member : members_) {
      if (member.error) std::rethrow_exception(member.error);
    }
    for (std::size_t index = 1; index < size_; ++index) gather(index);
    return true;
  }

 private:
  using Search = TileSearch<Lane>;
  using Chore = TileQueue::Chore;

  /// More would make the sectors too thin.
  static constexpr unsigned kMostMembers = 8;
  /// For each member. Shorter rounds wait more, and in longer ones more work is done twice.
  static constexpr std::uint64_t kVisitsInRound = 64;

  struct Helper {
    explicit Helper(Search& leader)
        : arena(*leader.layer_tiles_.helpers_arenas.emplace_back(
              std::make_unique<Arena>(leader.budget()))),
          layer_tiles(leader.context_, leader.task_, sizeof(Lane)),
          search(leader.context_, leader.task_, layer_tiles, arena, arena) {
      // From now on the table is only read.
      layer_tiles.program.level(0);
      search.keeps_ties_ = true;
    }
    Arena& arena;
    LayerTiles layer_tiles;
    Search search;
  };

  struct Letter {
    std::size_t owner;
    LayerTile layer_tile;
    const Lane* values;
    Chore chore;
  };

  struct alignas(kCacheLine) Member {
    explicit Member(Search& own) : search(own) {}
    Search& search;
    std::vector<Letter> letters;
    std::exception_ptr error;
    // What the others read at the start of a round.
    std::uint64_t next_rank = 0;
    std::uint64_t visits = 0;
    std::uint64_t reached = 0;
    double max_key = 0;
  };

  bool work_together() {
    std::vector<std::thread> threads;
    const OnExit join([&] {
      end();
      for (std::thread& thread : threads) thread.join();
    });
    try {
      for (std::size_t i = 1; i < size_; ++i) threads.emplace_back([this, i] { work(i); });
    } catch (const std::system_error&) {
      return false;
    }
    deal_out();
    work(0);
    return true;
  }

  [[nodiscard]] std::size_t owner_of(Cell tile) const {
    const auto [rows, cols] = back_from(tile, centre_);
    // This grows with the angle, from 0 to 4.
    const double slant = rows / (std::abs(rows) + std::abs(cols) + 0.5);
    const double turn = cols < 0 ? 3 - slant : 1 + slant;
    return static_cast<std::size_t>(turn * static_cast<double>(2 * size_)) % size_;
  }

  /// Lowers the search's own copy of a tile. Returns its number, and whether that changed it.
  static std::pair<std::uint32_t, bool> merge(Search& search, const LayerTile& layer_tile,
                                              const Lane* __restrict values) {
    const std::uint32_t number = search.open(layer_tile, search.store_.find(layer_tile));
    Lane* __restrict const own = search.store_.template values<Lane>(number);
    const std::size_t size = search.program_.poses() * kTileArea;
    unsigned lowered = 0;
    for (std::size_t i = 0; i < size; ++i) {
      lowered |= unsigned{values[i] < own[i]};
      own[i] = values[i] < own[i] ? values[i] : own[i];
    }
    return {number, lowered != 0};
  }

  void deal_out() {
    TileStore& store = leader_.store_;
    std::vector<std::pair<std::uint32_t, Chore>> chores;
    while (const auto turn = leader_.queue_.take()) chores.push_back(*turn);
    for (Member& member : members_) member.search.queue_.sweep();
    for (std::uint32_t number = 0; number < store.size(); ++number) {
      if (const std::size_t owner = owner_of(store.layer_tile(number).tile); owner != 0)
        merge(members_[owner].search, store.layer_tile(number), store.values<Lane>(number));
    }
    for (const auto& [number, chore] : chores) {
      Search& owner = members_[owner_of(store.layer_tile(number).tile)].search;
      owner.queue_.wake(owner.store_.find(store.layer_tile(number)), chore.poses, chore.value,
                        chore.bound, 0);
    }
  }

  /// Waits for all the others, and returns false if the search is over. Most waits are too short
  /// for a sleep. But a thread that never slept might stay on the core of the one that it waits
  /// for.
  bool meet(std::uint64_t& meetings) {
    const auto may_go = [&, all = meetings += size_] { return arrivals_ >= all || is_over_; };
    if (++arrivals_ == meetings) wake_all();
    const auto patience = std::chrono::steady_clock::now() + std::chrono::microseconds(100);
    while (!may_go()) {
      if (std::chrono::steady_clock::now() < patience) continue;
      std::unique_lock lock(mutex_);
      changed_.wait(lock, may_go);
    }
    return !is_over_;
  }
  void wake_all() {
    const std::lock_guard lock(mutex_);
    changed_.notify_all();
  }
  void end() {
    is_over_ = true;
    wake_all();
  }

  void work(std::size_t index) noexcept {
    Member& member = members_[index];
    Search& search = member.search;
    try {
      double rise = 0;
      std::uint64_t reached = 0;
      std::uint64_t meetings = 0;
      for (Member all(search); meet(meetings);) {
        receive(index);
        member.next_rank = search.queue_.next_rank();
        member.visits = search.visits_;
        member.reached = reached;
        member.max_key = search.max_key_;
        if (!meet(meetings)) return;

        const auto [visits_before, reached_before] = std::pair(all.visits, all.reached);
        sum_up(all);
        if (index == 0) workspace_.spend(all.reached - reached_before);
        if (all.next_rank == TileQueue::kIdle) return;
        search.max_key_ = all.max_key;
        const double value = std::bit_cast<float>(static_cast<std::uint32_t>(all.next_rank));
        rise = std::clamp(rise * (all.visits - visits_before < kVisitsInRound * size_ ? 1.25 : 0.8),
                          value / 1024, value / 4);
        member.letters.clear();
        // Whoever is early goes on a little, and does not wait.
        const std::uint64_t due = TileQueue::rank_beyond(all.next_rank, rise);
        const std::uint64_t most = TileQueue::rank_beyond(all.next_rank, 2 * rise);
        bool is_early = false;
        for (std::uint64_t taken = 0;
             search.queue_.next_rank() <= most && taken < 64 * kVisitsInRound; ++taken) {
          if (!is_early && search.queue_.next_rank() > due) is_early = (++done_, true);
          if (is_early && done_.load(std::memory_order_relaxed) >= meetings / 2) break;
          reached += take_turn(index);
        }
        if (!is_early) ++done_;
      }
    } catch (...) {
      member.error = std::current_exception();
      end();
    }
  }

  void sum_up(Member& all) const {
    all.next_rank = TileQueue::kIdle;
    all.visits = all.reached = 0;
    all.max_key = kInfinity;
    for (const Member& member : members_) {
      all.next_rank = std::min(all.next_rank, member.next_rank);
      all.visits += member.visits;
      all.reached += member.reached;
      all.max_key = std::min(all.max_key, member.max_key);
    }
  }

  std::uint32_t take_turn(std::size_t index) {
    Search& search = members_[index].search;
    const auto [number, chore] = search.queue_.take().value();
    const LayerTile& layer_tile = search.store_.layer_tile(number);
    const std::size_t owner = owner_of(layer_tile.tile);
    if (owner == index) return search.take_turn(number, chore);
    members_[index].letters.push_back(
        {owner, layer_tile, search.store_.template values<Lane>(number), chore});
    return 0;
  }

  void receive(std::size_t index) {
    Search& search = members_[index].search;
    for (const Member& sender : members_) {
      for (const auto& [owner, layer_tile, values, chore] : sender.letters) {
        if (owner != index) continue;
        // An earlier letter may have brought these values, but with a higher bound.
        const auto [number, is_lower] = merge(search, layer_tile, values);
        if (is_lower || search.queue_.is_awake(number))
          search.queue_.wake(number, search.all_poses_, chore.value, chore.bound, 0);
      }
    }
  }

  void gather(std::size_t index) {
    Search& helper = members_[index].search;
    for (std::uint32_t number = 0; number < helper.store_.size(); ++number) {
      const LayerTile& layer_tile = helper.store_.layer_tile(number);
      if (owner_of(layer_tile.tile) == index)
        leader_.store_.put(layer_tile, helper.store_.template values<Lane>(number));
    }
    for (const auto& end : helper.ends_) leader_.consider(end);
    leader_.visits_ += helper.visits_;
    leader_.relaxer_.highest() = std::max(leader_.relaxer_.highest(), helper.relaxer_.highest());
  }

  Search& leader_;
  Workspace& workspace_ = leader_.context_.workspace;
  const Cell centre_ = leader_.store_.home_of(leader_.task_.starts[0]);
  std::size_t size_ = 1;
  std::deque<Helper> helpers_;
  std::deque<Member> members_;
  alignas(kCacheLine) std::atomic<std::uint64_t> arrivals_ = 0;
  /// How often a member has done what was due in a round.
  std::atomic<std::uint64_t> done_ = 0;
  std::atomic<bool> is_over_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
};

}  // namespace gridroute::detail
