#include "commands/batch_runner.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <new>
#include <thread>
#include <utility>
#include <vector>

#include <gridroute/error.hpp>

#include "output/flag_names.hpp"

namespace gridroute::app {
namespace {

using Deliver = std::function<void(std::span<const Reply>)>;

Reply reply_to(const Batch& batch, const formats::Query& query, Solver& solver, Trip& trip) {
  trip.start = query.from;
  trip.goals.assign(1, query.to);
  Reply reply{.query = &query};
  try {
    if (batch.with_paths) {
      reply.route = solver.solve(batch.grid, trip, batch.rules);
    } else if (const auto cost = solver.least_cost(batch.grid, trip, batch.rules)) {
      reply.route = Route{.cost = *cost};
    }
    if (reply.route && reply.route->cost > batch.cost_cap) reply.route.reset();
    reply.stats = solver.stats();
  } catch (const InputError& error) {
    if (batch.grid.terrain(query.from) == Terrain::open) throw;
    reply.failure = Exit::bad_input;
    reply.error = in_flags(error.what());
  } catch (const LimitError& error) {
    reply.failure = Exit::past_limit;
    reply.error = in_flags(error.what());
  }
  return reply;
}

// One attempt at the remaining queries, with a fixed number of threads. Queries are handed out in
// blocks, and whichever thread finishes the oldest block delivers it.
class Round {
 public:
  Round(const Batch& batch, const Deliver& deliver, std::size_t first, std::size_t threads)
      : batch_(batch),
        deliver_(deliver),
        threads_(threads),
        block_size_(batch.with_paths ? 1 : block_size(batch.queries.size(), threads)),
        claimed_(first),
        delivered_(first) {}

  // Returns the first query that was not delivered. One thread delivers all, or throws.
  std::size_t run() {
    std::vector<std::thread> helpers;
    helpers.reserve(threads_ - 1);
    try {
      while (helpers.size() + 1 < threads_) helpers.emplace_back([this] { work(); });
    } catch (const std::exception&) {
      // The system has no more threads to give; those that started do the work.
    }
    work();
    for (std::thread& helper : helpers) helper.join();
    if (error_) std::rethrow_exception(error_);
    return delivered_;
  }

 private:
  // How far a thread may run ahead of a slow query, which bounds the replies held.
  static constexpr std::size_t kBlocksAhead = 32;

  // Large enough to make locking cheap, small enough for all threads to end together.
  static std::size_t block_size(std::size_t queries, std::size_t threads) {
    return std::clamp<std::size_t>(queries / (threads * 256), 1, 64);
  }

  void work() noexcept {
    try {
      Solver solver({.max_memory = batch_.limits.max_memory / threads_});
      Trip trip{.targets = {batch_.targets.begin(), batch_.targets.end()}};
      while (const auto first = claim()) {
        std::vector<Reply> replies;
        const std::size_t count = std::min(block_size_, batch_.queries.size() - *first);
        for (const formats::Query& query : batch_.queries.subspan(*first, count)) {
          replies.push_back(reply_to(batch_, query, solver, trip));
          if (replies.back().failure == Exit::past_limit && threads_ > 1) return stop(nullptr);
        }
        finish(*first, std::move(replies));
      }
    } catch (const std::bad_alloc&) {
      stop(threads_ > 1 ? nullptr : std::current_exception());
    } catch (...) {
      stop(std::current_exception());
    }
  }

  std::optional<std::size_t> claim() {
    std::unique_lock lock(mutex_);
    moved_on_.wait(lock, [&] {
      return stopped_ || claimed_ - delivered_ < kBlocksAhead * threads_ * block_size_;
    });
    if (stopped_ || claimed_ >= batch_.queries.size()) return std::nullopt;
    return std::exchange(claimed_, claimed_ + block_size_);
  }

  void finish(std::size_t first, std::vector<Reply> replies) {
    const std::lock_guard lock(mutex_);
    finished_.emplace(first, std::move(replies));
    while (!error_ && finished_.contains(delivered_)) {
      const auto block = finished_.extract(delivered_);
      try {
        deliver_(block.mapped());
        delivered_ += block.mapped().size();
      } catch (...) {
        // Part of the block may be out, so no later round can take it up again.
        error_ = std::current_exception();
        stopped_ = true;
      }
    }
    moved_on_.notify_all();
  }

  void stop(const std::exception_ptr& error) {
    const std::lock_guard lock(mutex_);
    stopped_ = true;
    if (!error_) error_ = error;
    moved_on_.notify_all();
  }

  const Batch& batch_;
  const Deliver& deliver_;
  const std::size_t threads_;
  const std::size_t block_size_;

  std::mutex mutex_;
  std::condition_variable moved_on_;
  std::size_t claimed_;
  std::size_t delivered_;
  std::map<std::size_t, std::vector<Reply>> finished_;
  bool stopped_ = false;
  std::exception_ptr error_;
};

}  // namespace

void run_batch(const Batch& batch, const Deliver& deliver) {
  std::size_t threads = std::min(batch.threads, batch.queries.size());
  for (std::size_t next = 0; next < batch.queries.size(); threads /= 2) {
    next = Round(batch, deliver, next, threads).run();
  }
}

}  // namespace gridroute::app
