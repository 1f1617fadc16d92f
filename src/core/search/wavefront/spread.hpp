// One step of the wavefront in one bitboard: a portable routine and its AVX2 twin.
//
// A bitboard's state is a word for each heading, so four words: one AVX2 vector. Cells of one
// chessboard colour are reached only at even times and the others at odd times. Masking by colour
// therefore hides the arrivals of the step in progress, and no second buffer is needed.
#pragma once

#include <array>
#include <cstddef>

#include "cpu/dispatch.hpp"
#include "grid/bitboard.hpp"
#include "search/heading.hpp"

#ifdef GRIDROUTE_HAS_AVX2
#include <immintrin.h>
#endif

namespace gridroute::detail {

/// A word for each of kUp, kDown, kLeft and kRight.
using ByHeading = std::array<Bitboard, 4>;

struct alignas(64) WaveBitboard {
  ByHeading arrived;
  ByHeading departed;
};

/// For each departure in heading h, whether it followed an arrival in heading h ^ 2 or h ^ 3.
/// If neither, it was a reversal.
struct alignas(64) WaveCauses {
  ByHeading after_2;
  ByHeading after_3;
};

/// Bit h: some cell spilled into the neighbour in heading h.
using Spills = unsigned;
/// Set in Spills if any cell moved at all.
inline constexpr Spills kMoved = 1U << 4;

/// Moves every arrival among `live` on in each heading but its own, where none has gone before.
/// `causes` may be null.
[[gnu::always_inline]] inline Spills spread_portable(WaveBitboard* bitboard, std::ptrdiff_t stride,
                                                     Bitboard live, WaveCauses* causes) {
  const ByHeading in = bitboard->arrived;
  ByHeading out;
  for (Heading h = 0; h < 4; ++h) {
    out[h] = (in[h ^ 1] | in[h ^ 2] | in[h ^ 3]) & live & ~bitboard->departed[h];
    bitboard->departed[h] |= out[h];
    if (causes != nullptr) {
      causes->after_2[h] |= out[h] & in[h ^ 2];
      causes->after_3[h] |= out[h] & in[h ^ 3];
    }
  }
  bitboard->arrived = {in[kUp] | step_up(out[kUp]), in[kDown] | step_down(out[kDown]),
                       in[kLeft] | step_left(out[kLeft]), in[kRight] | step_right(out[kRight])};
  const ByHeading spilled = {spill_up(out[kUp]), spill_down(out[kDown]), spill_left(out[kLeft]),
                             spill_right(out[kRight])};
  bitboard[-stride].arrived[kUp] |= spilled[kUp];
  bitboard[stride].arrived[kDown] |= spilled[kDown];
  bitboard[-1].arrived[kLeft] |= spilled[kLeft];
  bitboard[1].arrived[kRight] |= spilled[kRight];
  Spills spills = (out[0] | out[1] | out[2] | out[3]) != 0 ? kMoved : 0;
  for (Heading h = 0; h < 4; ++h) spills |= static_cast<Spills>(spilled[h] != 0) << h;
  return spills;
}

#ifdef GRIDROUTE_HAS_AVX2
namespace avx2 {

[[GRIDROUTE_TARGET_AVX2, gnu::always_inline]] inline __m256i load(const ByHeading& words) {
  return _mm256_load_si256(reinterpret_cast<const __m256i*>(words.data()));
}

[[GRIDROUTE_TARGET_AVX2, gnu::always_inline]] inline void add(ByHeading& words, __m256i cells) {
  _mm256_store_si256(reinterpret_cast<__m256i*>(words.data()), load(words) | cells);
}

[[GRIDROUTE_TARGET_AVX2, gnu::always_inline]] inline __m256i lanes(Bitboard up, Bitboard down,
                                                                   Bitboard left, Bitboard right) {
  return _mm256_setr_epi64x(static_cast<long long>(up), static_cast<long long>(down),
                            static_cast<long long>(left), static_cast<long long>(right));
}

/// Shifts each lane by its own amount: up and left towards bit 0, down and right away from it.
/// A count of 64 gives zero, so each lane comes from just one of the two shifts.
[[GRIDROUTE_TARGET_AVX2, gnu::always_inline]] inline __m256i shift(__m256i cells, __m256i lower,
                                                                   __m256i raise) {
  return _mm256_srlv_epi64(cells, lower) | _mm256_sllv_epi64(cells, raise);
}

}  // namespace avx2

[[GRIDROUTE_TARGET_AVX2]] inline Spills spread_avx2(WaveBitboard* bitboard, std::ptrdiff_t stride,
                                                    Bitboard live, WaveCauses* causes) {
  using avx2::add, avx2::lanes, avx2::load, avx2::shift;
  const __m256i in = load(bitboard->arrived);
  const __m256i in_1 = _mm256_shuffle_epi32(in, 0x4E);
  const __m256i in_2 = _mm256_permute2x128_si256(in, in, 1);
  const __m256i in_3 = _mm256_shuffle_epi32(in_2, 0x4E);
  const __m256i any = in_1 | in_2 | in_3;
  const __m256i out = any & lanes(live, live, live, live) & ~load(bitboard->departed);
  add(bitboard->departed, out);
  if (causes != nullptr) {
    add(causes->after_2, out & in_2);
    add(causes->after_3, out & in_3);
  }

  const __m256i edges = lanes(kTopRow, kBottomRow, kLeftColumn, kRightColumn);
  add(bitboard->arrived, shift(out & ~edges, lanes(1, 64, 8, 64), lanes(64, 1, 64, 8)));
  const __m256i spilled = shift(out & edges, lanes(64, 7, 64, 56), lanes(7, 64, 56, 64));
  // Whole vectors, because a one-word store would stall the neighbour's next load.
  add(bitboard[-stride].arrived, spilled & lanes(kWholeBitboard, 0, 0, 0));
  add(bitboard[stride].arrived, spilled & lanes(0, kWholeBitboard, 0, 0));
  add(bitboard[-1].arrived, spilled & lanes(0, 0, kWholeBitboard, 0));
  add(bitboard[1].arrived, spilled & lanes(0, 0, 0, kWholeBitboard));

  const __m256i empty = _mm256_cmpeq_epi64(spilled, _mm256_setzero_si256());
  const auto spills = static_cast<Spills>(_mm256_movemask_pd(_mm256_castsi256_pd(empty))) ^ 15U;
  return spills | (_mm256_testz_si256(out, out) != 0 ? 0 : kMoved);
}
#endif

template <Isa isa>
[[gnu::always_inline]] inline Spills spread(WaveBitboard* bitboard, std::ptrdiff_t stride,
                                            Bitboard live, WaveCauses* causes) {
#ifdef GRIDROUTE_HAS_AVX2
  if constexpr (isa == Isa::avx2) return spread_avx2(bitboard, stride, live, causes);
#endif
  return spread_portable(bitboard, stride, live, causes);
}

}  // namespace gridroute::detail
