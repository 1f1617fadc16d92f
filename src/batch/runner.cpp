#include "batch/runner.hpp"

#include <algorithm>
#include <bit>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <new>
#include <utility>
#include <vector>

#include <gridroute/error.hpp>

#include "batch/threads.hpp"
#include "core/cores.hpp"

namespace gridroute::batch {
namespace {

// Shared ends are sought among so many queries at a time, which bounds the replies held.
constexpr std::size_t kWindow = std::size_t{1} << 16;

constexpr std::size_t kFirstRound = 16;

// One attempt at the remaining queries, with a fixed number of threads. Queries are handed out in
// blocks, and whichever thread finishes the oldest block delivers it.
class Round {
 public:
  Round(const Batch& batch, std::span<const std::optional<Reply>> known, const Deliver& deliver,
        std::size_t first, std::size_t threads)
      : batch_(batch),
        known_(known),
        deliver_(deliver),
        threads_(threads),
        block_size_(batch.with_paths ? 1 : block_size(batch.queries.size(), threads)),
        claimed_(first),
        delivered_(first) {}

  // Returns the first query that was not delivered. One thread that has all the memory delivers
  // all, or throws.
  std::size_t run() {
    run_on_threads(threads_, [this] { work(); });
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
      const bool has_all_memory = threads_ == 1 && core::memory_of(batch_.knowledge) == 0;
      SingleSearches singles(batch_, batch_.share_among(threads_));
      while (const auto first = claim()) {
        std::vector<Reply> replies;
        const std::size_t end = std::min(*first + block_size_, batch_.queries.size());
        for (std::size_t index = *first; index < end; ++index) {
          const bool is_known = !known_.empty() && known_[index];
          replies.push_back(is_known ? *known_[index] : singles.reply_to(batch_.queries[index]));
          if (replies.back().failure == Failure::past_limit && !has_all_memory)
            return stop(nullptr);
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
  const std::span<const std::optional<Reply>> known_;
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

// The map is learned only between rounds, when the queries so far show that those to come will pay
// for it. So no route depends on which thread came first.
void learn_for_the_rest(const Batch& batch, std::size_t done, std::size_t left) {
  const core::Deadline deadline(batch.limits);
  Solver solver(deadline.limits());
  core::share(solver, batch.knowledge);
  try {
    core::prepare(solver, batch.grid, batch.rules,
                  static_cast<double>(left) / static_cast<double>(done));
  } catch (const Stopped&) {
    // The queries can do without.
  }
}

/// Answers the window of queries that begins at `first`, in rounds. It lets go of `knowledge` if a
/// query needs that memory.
void run_window(const Batch& batch, std::size_t first, core::Knowledge& knowledge,
                const Deliver& deliver, const EndsProgress& progress) {
  Batch window = batch;
  const auto queries = window.queries =
      batch.queries.subspan(first, std::min(kWindow, batch.queries.size() - first));
  window.knowledge = knowledge;
  window.limits = window.share_among(1);
  window.knowledge = nullptr;
  const std::vector<std::optional<Reply>> known = answer_shared_ends(window, progress);
  window.limits = batch.limits;
  std::size_t threads = std::min<std::size_t>(core::threads_for(batch.limits), queries.size());
  for (std::size_t next = 0; next < queries.size();) {
    // A round ends at a power of two, wherever it begins.
    const std::size_t end =
        std::min(std::max(std::bit_ceil(first + next + 1), kFirstRound) - first, queries.size());
    window.queries = queries.first(end);
    window.knowledge = knowledge;
    next = Round(window, known, deliver, next, threads).run();
    const std::size_t left = batch.queries.size() - first - end;
    if (next < end) {
      if (threads == 1) knowledge = nullptr;
      threads = std::max<std::size_t>(threads / 2, 1);
    } else if (knowledge && knowledge != batch.knowledge && left != 0) {
      learn_for_the_rest(window, first + end, left);
    }
  }
}

}  // namespace

void run_batch(const Batch& batch, const Deliver& deliver, const EndsProgress& progress) {
  core::Knowledge knowledge =
      batch.knowledge ? batch.knowledge : core::new_knowledge(batch.limits.max_memory, false);
  for (std::size_t first = 0; first < batch.queries.size(); first += kWindow)
    run_window(batch, first, knowledge, deliver, progress);
}

}  // namespace gridroute::batch
