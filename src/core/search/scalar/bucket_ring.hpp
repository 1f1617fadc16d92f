// A priority queue for whole keys that lie at most a small span above the last one taken.
// (Dial, 1969.)
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "search/memory.hpp"

namespace gridroute::detail {

template <class Entry>
class BucketRing {
 public:
  static constexpr std::uint32_t kMostSpan = 4096;

  /// `span` is a power of two. No key may be that far above the last.
  BucketRing(Arena& arena, std::uint32_t span)
      : arena_(arena), span_(span), buckets_(arena.take<Bucket>(span)) {
    std::fill_n(buckets_, span, Bucket{});
  }

  [[nodiscard]] std::uint32_t span() const { return span_; }
  /// The key of the entries that were taken last.
  [[nodiscard]] std::uint64_t key() const { return key_; }

  [[gnu::always_inline]] void push(std::uint32_t above, const Entry& entry) {
    const std::size_t slot = (key_ + above) & (span_ - 1);
    Bucket& bucket = buckets_[slot];
    if (bucket.free == bucket.room.end) [[unlikely]]
      grow(bucket);
    *bucket.free++ = entry;
    if (span_ > kShortSpan) may_hold_[slot / 64] |= std::uint64_t{1} << slot % 64;
  }

  /// The entries of the least key, until the next call; none if the queue is empty.
  [[gnu::always_inline]] std::span<const Entry> take() {
    for (const std::uint64_t end = key_ + span_; key_ < end;) {
      const std::size_t slot = key_ & (span_ - 1);
      Bucket& bucket = buckets_[slot];
      if (bucket.free != bucket.room.begin) {
        const std::span<const Entry> entries{bucket.room.begin, bucket.free};
        bucket.free = taken_.begin;
        std::swap(bucket.room, taken_);
        return entries;
      }
      if (span_ <= kShortSpan) {
        ++key_;
        continue;
      }
      const std::uint64_t ahead =
          (may_hold_[slot / 64] &= ~(std::uint64_t{1} << slot % 64)) >> slot % 64;
      key_ += ahead == 0 ? 64 - slot % 64 : std::countr_zero(ahead);
    }
    return {};
  }

 private:
  /// Up to here it is quicker to look at each bucket than to keep a bit for it.
  static constexpr std::uint32_t kShortSpan = 32;

  struct Room {
    Entry* begin;
    Entry* end;
  };
  struct Bucket {
    Room room;
    Entry* free;
  };

  [[gnu::noinline]] void grow(Bucket& bucket) {
    const auto [begin, end] = bucket.room;
    const auto size = static_cast<std::size_t>(2 * (end - begin) + 8);
    auto* const entries = arena_.take<Entry>(size);
    bucket = {{entries, entries + size}, std::copy(begin, end, entries)};
  }

  Arena& arena_;
  const std::uint32_t span_;
  Bucket* const buckets_;
  Room taken_{};
  std::array<std::uint64_t, kMostSpan / 64> may_hold_{};
  std::uint64_t key_ = 0;
};

}  // namespace gridroute::detail
