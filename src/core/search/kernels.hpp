// The kernels, each exact for the queries that it accepts, and the choice among them.
#pragma once

#include <span>
#include <string_view>

#include <gridroute/solve.hpp>

#include "search/query.hpp"
#include "search/workspace.hpp"

namespace gridroute::detail {

struct Kernel {
  std::string_view name;
  /// Whether the kernel is exact for the query.
  bool (*accepts)(const Query&);
  /// Whether it is also likely to beat every kernel after it.
  bool (*suits)(const Query&);
  Answer (*solve)(const Query&, Workspace&);
};

/// Fastest first. The last accepts everything.
[[nodiscard]] std::span<const Kernel> all_kernels();

/// The first kernel that accepts and suits the query.
[[nodiscard]] const Kernel& choose_kernel(const Query& query);

/// What a search by detour levels has done so far.
struct DetourProgress {
  std::uint64_t tiles_on_map;
  std::uint64_t levels;
  std::uint64_t tile_visits;
  std::uint64_t cells_settled;
};

enum class DetourAdvice : std::uint8_t { carry_on, check_reach, use_corridors };

/// Watches such a search between its levels, in case another would now be quicker.
class DetourAdviser {
 public:
  [[nodiscard]] DetourAdvice advise(const DetourProgress& progress);

 private:
  DetourProgress at_last_look_{};
  bool has_checked_reach_ = false;
};

/// Answers with `kernel`, which must accept the query, or with the chosen one if null.
/// Fills in the workspace's statistics, and throws LimitError if memory runs out.
[[nodiscard]] Answer run_query(const Query& query, Workspace& workspace,
                               const Kernel* kernel = nullptr);

/// The error for a search that needs more memory than `limit`, with advice for this query.
[[noreturn]] void refuse_for_memory(const Query& query, std::uint64_t limit);

Answer solve_by_detour_levels(const Query& query, Workspace& workspace);
Answer solve_by_corridor_search(const Query& query, Workspace& workspace);
Answer solve_by_wavefront(const Query& query, Workspace& workspace);
Answer solve_by_wavefront_legs(const Query& query, Workspace& workspace);
Answer solve_by_pair_legs(const Query& query, Workspace& workspace);
Answer solve_by_jump_points(const Query& query, Workspace& workspace);
Answer solve_by_whole_runs(const Query& query, Workspace& workspace);
Answer solve_by_general_search(const Query& query, Workspace& workspace);
Answer solve_by_general_legs(const Query& query, Workspace& workspace);

}  // namespace gridroute::detail
