// A user's own program as the source of the right answers.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>

#include "hunt/judge/program.hpp"
#include "hunt/test.hpp"

namespace gridroute::hunt {

class Reference {
 public:
  /// Throws InputError if a source does not compile.
  Reference(const Problem& problem, CommandLine words, Allowance allowance, Runner& runner,
            const Handling& handling);

  /// Nothing for an input that is not legal, or too large for the program: a brute force need only
  /// manage small ones. Throws InputError if it fails on one of those. Any thread may call it.
  [[nodiscard]] std::optional<std::string> answer(const Test& test, Runner& runner, Solver& solver,
                                                  const std::function<bool()>& cancelled = {});
  /// The cells from which on inputs are skipped, once one has been too large.
  [[nodiscard]] std::optional<int> too_large() const;

 private:
  const Problem& problem_;
  Program program_;
  Allowance allowance_;
  std::atomic<int> too_large_ = problems::kAnyNumber;
};

}  // namespace gridroute::hunt
