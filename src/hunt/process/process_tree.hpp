// The descendants of this process, as /proc shows them. Without /proc there appear to be none.
#pragma once

#include <cstdint>

namespace gridroute::hunt {

struct TreeUsage {
  std::uint64_t resident_bytes = 0;
  /// The longest that any thread has been ready to run while every processor was busy.
  double queued_seconds = 0;
};

[[nodiscard]] TreeUsage measure_descendants();

/// Kills and reaps every descendant. The caller must be a subreaper, so that orphans stay its own.
void end_descendants();

}  // namespace gridroute::hunt
