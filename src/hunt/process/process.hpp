// Running a program that may hang, flood its output or leave children behind.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace gridroute::hunt {

/// A program that prints more than this on standard output is stopped.
inline constexpr std::uint64_t kMaxOutputBytes = std::uint64_t{64} << 20;
inline constexpr std::size_t kKeptOutputBytes = std::size_t{16} << 10;
/// Judges allow deep recursion, so programs get a stack of this size.
inline constexpr std::uint64_t kStackBytes = std::uint64_t{256} << 20;
inline constexpr std::uint64_t kDefaultProgramMemory = std::uint64_t{2} << 30;

/// A program and its arguments. No shell is involved.
using CommandLine = std::vector<std::string>;

/// Where a program runs, if not as this process does.
struct Surroundings {
  std::string folder{};
  /// "NAME=value", each in place of any inherited variable of that name.
  std::vector<std::string> variables{};
};

struct Allowance {
  /// Wall time, less the time spent waiting for a free processor.
  double seconds = 2;
  /// Resident bytes, over the program and its children. Address space is not capped, because
  /// virtual machines and sanitizers reserve far more than they use.
  std::uint64_t memory = kDefaultProgramMemory;
  /// Of a long output, this much of the beginning and as much of the end are kept.
  std::size_t kept_output = kKeptOutputBytes;
};

enum class Ending : std::uint8_t {
  exited,       ///< `code` is the exit status.
  signalled,    ///< `code` is the signal.
  not_started,  ///< `code` is the errno.
  out_of_time,
  out_of_memory,
  flooded,
  cancelled,
};

struct Execution {
  Ending ending = Ending::exited;
  int code = 0;
  double seconds = 0;
  /// Besides those, it waited this long for a free processor.
  double queued_seconds = 0;
  /// The program read its input.
  bool read_input = false;
  std::string out{};
  std::string err{};

  [[nodiscard]] bool succeeded() const { return ending == Ending::exited && code == 0; }
};

/// Runs programs, one at a time, through a supervisor: a child process that adopts everything they
/// start, and ends it all when the run is over or this process dies, even by SIGKILL.
class Runner {
 public:
  /// Forks, so construct every runner before starting any thread.
  Runner();
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner();

  /// `cancelled` is asked every few milliseconds. Throws io::Interrupted after Ctrl-C.
  Execution run(const CommandLine& command, const std::string& input, const Allowance& allowance,
                const std::function<bool()>& cancelled = {}, const Surroundings& surroundings = {});

 private:
  int socket_ = -1;
  int supervisor_ = -1;
};

}  // namespace gridroute::hunt
