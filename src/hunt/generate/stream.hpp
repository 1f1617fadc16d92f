// The inputs of a hunt or a test set, the most telling first.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_set>
#include <vector>

#include "hunt/generate/sifter.hpp"
#include "hunt/generate/tiny_maps.hpp"

namespace gridroute::hunt {

/// What the inputs are for. In a hunt a large input costs the time of a hundred small ones.
enum class Purpose : std::uint8_t { hunt, test_set };

/// The order depends on the arguments alone.
class Stream {
 public:
  Stream(const Problem& problem, std::uint64_t seed, std::optional<int> longest_side, Pool pool,
         Purpose purpose);

  /// No case comes twice. Nothing, once a small `longest_side` leaves no new one to be found.
  [[nodiscard]] std::optional<Test> next();
  [[nodiscard]] const Pool& pool() { return sifter_.pool(); }

 private:
  [[nodiscard]] Source plan();
  [[nodiscard]] std::optional<Instance> draw(Source& source);
  [[nodiscard]] std::optional<Instance> draw_telling(Source& source);
  [[nodiscard]] std::optional<Instance> draw_random();
  [[nodiscard]] std::optional<Instance> draw_new(Source& source);

  const Problem& problem_;
  Sifter sifter_;
  Maker maker_;
  TinyMaps tiny_;
  std::vector<Instance> edges_;
  std::unordered_set<std::uint64_t> given_;
  std::size_t position_ = 0;
  std::size_t edges_given_ = 0;
  std::size_t large_given_ = 0;
  std::size_t large_spacing_;
  std::array<std::size_t, 3> first_large_{};
  std::size_t large_skipped_ = 0;
  int most_cases_ = 1;
};

/// One random input, mostly with a route. Its longest side is `side`, or else 6 to 14.
[[nodiscard]] Test random_test(const Problem& problem, std::uint64_t seed, std::optional<int> side);

}  // namespace gridroute::hunt
