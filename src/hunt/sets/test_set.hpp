// A strong set of tests with their answers, for a judge or a class.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "hunt/judge/program.hpp"
#include "hunt/test.hpp"

namespace gridroute::hunt {

inline constexpr int kDefaultTestCount = 200;
inline constexpr int kMaxTestCount = 2000;

struct NamedTest {
  /// A number and the source, such as "007-edge".
  std::string name{};
  Test test{};
  std::string expected{};
  bool is_sample = false;
};

/// The right output for an input, or nothing to leave the input out.
using Answerer = std::function<std::optional<std::string>(const Test&, Solver&)>;

/// Fewer than `count` only if `longest_side`, or `answer`, leaves no more. `progress` gets the
/// share done. Without `answer`, the problem's own rules give the answers. The first `samples`, and
/// never all, are small plain maps that give away as few mistakes as can be.
[[nodiscard]] std::vector<NamedTest> make_test_set(const Problem& problem, std::uint64_t seed,
                                                   std::optional<int> longest_side, int count,
                                                   const std::function<void(double)>& progress,
                                                   const Answerer& answer = {}, int samples = 0);

struct Catch {
  std::string mistake{};
  /// The fewest tests that fail the mistake under any one habit; 0 if it can pass them all.
  int tests = 0;
  /// The positions of the tests that fail it under every habit.
  std::vector<std::size_t> sure{};
};

/// How one of the setter's own wrong programs fares.
struct Score {
  std::string command{};
  /// The positions of the tests that it fails.
  std::vector<std::size_t> failed{};
  /// It is not run on the rest once it has run out of time or memory ten times.
  std::size_t tried = 0;
};

/// Throws InputError if the program cannot start.
[[nodiscard]] Score score_program(const Problem& problem, const std::vector<NamedTest>& tests,
                                  Program& program, Runner& runner, const Allowance& allowance);

/// JSON that says which test catches what.
[[nodiscard]] std::string manifest_of(const Problem& problem, std::uint64_t seed,
                                      const std::vector<NamedTest>& tests,
                                      const std::vector<Catch>& catches,
                                      const std::vector<Score>& scores);

/// Runs every known mistake on the set's small tests.
[[nodiscard]] std::vector<Catch> catches_of(const Problem& problem,
                                            const std::vector<NamedTest>& tests);

enum class Layout : std::uint8_t {
  oj,      ///< NAME.in and NAME.out, as online-judge-tools has them.
  kattis,  ///< NAME.in and NAME.ans, in data/sample and data/secret, with the validators.
};

/// It has no dot, since `oj test` takes every file with one for a test.
inline constexpr const char* kManifestName = "gridroute-manifest";

struct Destination {
  std::string folder{};
  Layout layout = Layout::oj;
  /// Replace an earlier set: the files named as this one names its own.
  bool overwrite = false;
};

/// Throws InputError if the destination is no folder, or holds an earlier set that must stay.
void check_destination(const Problem& problem, const Destination& destination);

/// Checks the destination first, and makes the folders that are missing. If writing fails, the
/// folder's files stay as they were.
void write_test_set(const Problem& problem, const std::vector<NamedTest>& tests,
                    const std::string& manifest, const Destination& destination);

}  // namespace gridroute::hunt
