// Finding the answer in output that holds more: both parts of a puzzle, labels and timings.
#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <string_view>

#include "hunt/process/process.hpp"
#include "hunt/test.hpp"

namespace gridroute::hunt {

class Picker {
 public:
  /// `pattern` may be empty. Throws InputError if it is no regular expression.
  Picker(const Problem& problem, const std::string& pattern);
  Picker(const Picker&) = delete;
  Picker& operator=(const Picker&) = delete;
  ~Picker();

  /// Cuts the run's output down to its answer. `expected` is empty if that is not known. Throws
  /// InputError where it would have to guess. Any thread may call it.
  void pick(Execution& run, std::string_view expected);

 private:
  struct Patterns;

  const Problem& problem_;
  std::unique_ptr<const Patterns> patterns_;
  std::atomic<bool> has_matched_ = false;
};

}  // namespace gridroute::hunt
