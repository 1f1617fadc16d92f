// A limit on the time that hunt spends on its own searches, which a slow problem file could make
// endless. It is one for the process, as the searches are made in many places and threads.
#pragma once

#include "hunt/test.hpp"

namespace gridroute::hunt {

/// While it lasts, the functions below throw Stopped once that many seconds have passed.
class Deadline {
 public:
  explicit Deadline(double seconds);
  Deadline(const Deadline&) = delete;
  Deadline& operator=(const Deadline&) = delete;
  ~Deadline();
};

void throw_if_late();
/// For a Solver.
[[nodiscard]] Limits timely_limits();
[[nodiscard]] problems::Puzzle timely_puzzle(const Problem& problem, const Instance& instance);

}  // namespace gridroute::hunt
