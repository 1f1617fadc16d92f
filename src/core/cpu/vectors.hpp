// Vector types of the GCC and Clang extensions, which become SSE2, AVX2 or NEON.
#pragma once

#include <cstddef>
#include <utility>

namespace gridroute::detail {

template <class T, std::size_t Bytes>
struct VectorType {
  using Type [[gnu::vector_size(Bytes)]] = T;
};
template <class T, std::size_t Bytes>
using VectorOf = typename VectorType<T, Bytes>::Type;

/// The lanes of one half of `a` and of `b`, in turn. Each 16 bytes are taken by themselves.
template <std::size_t Half, class Vec, std::size_t... Lane>
[[gnu::always_inline]] inline Vec zip(Vec a, Vec b, std::index_sequence<Lane...>) {
  constexpr std::size_t kPart = 16 / sizeof(a[0]);
  return __builtin_shufflevector(
      a, b,
      (Lane / kPart * kPart + Half * kPart / 2 + Lane % kPart / 2 + Lane % 2 * sizeof...(Lane))...);
}

/// Reads the vectors as 8 equal runs of lanes, and leaves in them the first lane of each run, then
/// the second of each, and so on. That takes three perfect shuffles.
template <class Vec, std::size_t Count>
[[gnu::always_inline]] inline void deal_out(Vec (&deck)[Count]) {
  constexpr auto kLanes = std::make_index_sequence<sizeof(Vec) / sizeof(deck[0][0])>{};
#pragma GCC unroll 3
  for (int round = 0; round < 3; ++round) {
    Vec shuffled[Count];
#pragma GCC unroll 4
    for (std::size_t i = 0; i < Count / 2; ++i) {
      shuffled[2 * i] = zip<0>(deck[i], deck[i + Count / 2], kLanes);
      shuffled[2 * i + 1] = zip<1>(deck[i], deck[i + Count / 2], kLanes);
    }
#pragma GCC unroll 8
    for (std::size_t i = 0; i < Count; ++i) deck[i] = shuffled[i];
  }
}

}  // namespace gridroute::detail
