// Vectors of whole numbers of 16 or 32 bits, or of doubles.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "cpu/dispatch.hpp"
#include "cpu/vectors.hpp"

#ifdef GRIDROUTE_HAS_AVX2
#include <immintrin.h>
#endif

// With a check on every access, unrolled loops take the compiler many minutes. In
// WebAssembly they would be a long download.
#if defined(GRIDROUTE_SANITIZED) || defined(__wasm__)
#define GRIDROUTE_UNROLL(times) _Pragma("GCC unroll 1")
#else
#define GRIDROUTE_PRAGMA(text) _Pragma(#text)
#define GRIDROUTE_UNROLL(times) GRIDROUTE_PRAGMA(GCC unroll times)
#endif

namespace gridroute::detail {

#ifdef GRIDROUTE_HAS_AVX2
// By reference, as the callers take on this target only once they are inlined themselves.
[[GRIDROUTE_TARGET_AVX2]] inline void add_saturating(VectorOf<std::uint16_t, 32>& sum,
                                                     const VectorOf<std::uint16_t, 32>& term) {
  sum = reinterpret_cast<VectorOf<std::uint16_t, 32>>(
      _mm256_adds_epu16(reinterpret_cast<__m256i>(sum), reinterpret_cast<__m256i>(term)));
}
template <class Vec, class Lane>
[[GRIDROUTE_TARGET_AVX2]] inline void broadcast(Vec& lanes, Lane value) {
  lanes = value - Vec{};
}
[[GRIDROUTE_TARGET_AVX2]] inline bool is_zero(const void* lanes) {
  const __m256i bits = _mm256_loadu_si256(static_cast<const __m256i*>(lanes));
  return _mm256_testz_si256(bits, bits) != 0;
}
inline void add_saturating(VectorOf<std::uint16_t, 16>& sum,
                           const VectorOf<std::uint16_t, 16>& term) {
  sum = reinterpret_cast<VectorOf<std::uint16_t, 16>>(
      _mm_adds_epu16(reinterpret_cast<__m128i>(sum), reinterpret_cast<__m128i>(term)));
}
#elif defined(__wasm_simd128__)
template <class Vec>
[[gnu::always_inline]] inline void add_saturating(Vec& sum, const Vec& term) {
  sum = __builtin_elementwise_add_sat(sum, term);
}
#else
template <class Vec>
void add_saturating(Vec& sum, const Vec& term) {
  sum = (sum < ~term ? sum : ~term) + term;
}
#endif

template <class Lane, Isa isa>
struct Lanes {
  static constexpr std::size_t kBytes = isa == Isa::avx2 ? 32 : 16;
  static constexpr int kWidth = kBytes / sizeof(Lane);
  using Vec = VectorOf<Lane, kBytes>;
  /// What a comparison gives: all ones in each lane where it holds.
  using Mask = decltype(Vec{} < Vec{});

  template <class To = Vec, class T>
  [[gnu::always_inline]] static To load(const T* from) {
    To lanes;
    std::memcpy(&lanes, from, sizeof lanes);
    return lanes;
  }
  [[gnu::always_inline]] static void store(Lane* to, const Vec& lanes) {
    std::memcpy(to, &lanes, sizeof lanes);
  }
  [[gnu::always_inline]] static Vec all(Lane value) { return value - Vec{}; }
  /// The same for a value that is not a constant, which GCC would insert a lane at a time.
  [[gnu::always_inline]] static Vec spread(Lane value) {
#ifdef GRIDROUTE_HAS_AVX2
    if constexpr (isa == Isa::avx2) {
      Vec lanes;
      broadcast(lanes, value);
      return lanes;
    }
#endif
    return all(value);
  }
  [[gnu::always_inline]] static Vec least(const Vec& a, const Vec& b) { return a < b ? a : b; }
  /// It is `kNoValue` or more if either is. 16 bits stop there, and 32 have one to spare.
  [[gnu::always_inline]] static Vec plus(const Vec& a, const Vec& b) {
    Vec sum = a;
    if constexpr (sizeof(Lane) == 2) {
      add_saturating(sum, b);
    } else {
      sum += b;
    }
    return sum;
  }
  /// It stops at zero.
  [[gnu::always_inline]] static Vec minus(const Vec& a, const Vec& b) { return a - least(a, b); }
  /// The lanes from the `First` on, of `low` and `high` side by side.
  template <std::size_t First>
  [[gnu::always_inline]] static Vec window(const Vec& low, const Vec& high) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) GRIDROUTE_INLINE->Vec {
      if constexpr (isa != Isa::portable || kWidth == 2) {
        return __builtin_shufflevector(low, high, (First + I)...);
      } else {
        // SSE2 can shift only one vector at a time.
        return __builtin_shufflevector(low, Vec{}, (First + I)...) |
               __builtin_shufflevector(Vec{}, high, (First + I)...);
      }
    }
    (std::make_index_sequence<kWidth>{});
  }
  /// Not zero where the two differ.
  [[gnu::always_inline]] static Mask difference(const Vec& a, const Vec& b) {
    return reinterpret_cast<Mask>(a) ^ reinterpret_cast<Mask>(b);
  }

  /// Combines all the lanes of a vector, by halves.
  template <class T, std::size_t Bytes = kBytes, class Combine>
  [[gnu::always_inline]] static T fold(const void* lanes, Combine combine) {
    if constexpr (Bytes > 16) {
      using Half = VectorOf<T, Bytes / 2>;
      const auto halves = load<std::array<Half, 2>>(lanes);
      const Half both = combine(halves[0], halves[1]);
      return fold<T, Bytes / 2>(&both, combine);
    } else {
      using Whole = VectorOf<T, 16>;
      using Pair = VectorOf<std::uint64_t, 16>;
      auto all = load<Whole>(lanes);
      const auto pair = reinterpret_cast<Pair>(all);
      all = combine(all, reinterpret_cast<Whole>(Pair{pair[1], pair[0]}));
      for (int bits = 32; bits >= 8 * static_cast<int>(sizeof(T)); bits /= 2) {
        all = combine(all, reinterpret_cast<Whole>(reinterpret_cast<Pair>(all) >> bits));
      }
      return all[0];
    }
  }
  [[gnu::always_inline]] static bool any(const Mask& mask) {
#ifdef GRIDROUTE_HAS_AVX2
    if constexpr (isa == Isa::avx2) return !is_zero(&mask);
#endif
    return fold<std::uint64_t>(&mask, [](auto a, auto b) { return a | b; }) != 0;
  }
  [[gnu::always_inline]] static Lane least_lane(const Vec& lanes) {
    return fold<Lane>(&lanes, [](auto a, auto b) { return a < b ? a : b; });
  }
};

#ifdef GRIDROUTE_HAS_AVX2
template <class Lane, class Work>
[[GRIDROUTE_TARGET_AVX2]] auto with_avx2_lanes(Work& work) {
  return work(Lanes<Lane, Isa::avx2>{});
}
#endif

/// Calls `work(Lanes{})`, compiled for the set. `work` must be always inlined.
template <class Lane, class Work>
auto with_lanes([[maybe_unused]] Isa isa, Work&& work) {
#ifdef GRIDROUTE_HAS_AVX2
  if (isa == Isa::avx2) return with_avx2_lanes<Lane>(work);
#endif
  return work(Lanes<Lane, Isa::portable>{});
}

}  // namespace gridroute::detail
