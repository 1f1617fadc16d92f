// The process that starts a program, watches it, and clears up after it.
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string_view>

#include "hunt/process/channel.hpp"
#include "hunt/process/process_tree.hpp"
#include "hunt/stopwatch.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): not every libc declares it.

namespace gridroute::hunt {
namespace {

constexpr int kSupervisorSocket = 3;
constexpr double kSampleSeconds = 0.04;
/// However busy the machine is, a run ends after this many times its allowance.
constexpr double kMostStretch = 8;

volatile std::sig_atomic_t supervisor_must_stop = 0;

void wake_supervisor(int signal) {
  if (signal != SIGCHLD) supervisor_must_stop = 1;
}

/// One of the program's outputs. It keeps the beginning and the end.
class Capture {
 public:
  explicit Capture(std::size_t kept) : kept_(kept) {
    if (pipe(ends_.data()) != 0) return;
    for (const int end : ends_) fcntl(end, F_SETFD, FD_CLOEXEC);
    fcntl(ends_[0], F_SETFL, O_NONBLOCK);
  }
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;
  ~Capture() {
    for (const int end : ends_) close(end);
  }

  // The write end stays open here, so the read end is ready only when it has data.
  [[nodiscard]] int read_end() const { return ends_[0]; }
  [[nodiscard]] int write_end() const { return ends_[1]; }
  [[nodiscard]] std::uint64_t total() const { return total_; }

  /// Reads once; false if nothing was waiting.
  bool pump() {
    std::array<char, 1 << 16> buffer;
    const ssize_t size = read(ends_[0], buffer.data(), buffer.size());
    if (size <= 0) return false;
    total_ += static_cast<std::uint64_t>(size);
    text_.append(buffer.data(), static_cast<std::size_t>(size));
    if (text_.size() > 2 * kept_) {
      text_.erase(kept_, text_.size() - 2 * kept_);
    }
    return true;
  }

  std::string finish() {
    while (total_ <= 2 * kMaxOutputBytes && pump()) {
    }
    if (total_ > text_.size()) text_.insert(kept_, "\n[...]\n");
    return std::move(text_);
  }

 private:
  std::size_t kept_;
  std::array<int, 2> ends_{-1, -1};
  std::string text_;
  std::uint64_t total_ = 0;
};

/// The input is a file, as on a judge: programs may map it, ask its size or leave it unread.
int file_holding(std::string_view input) {
#ifdef __linux__
  const int file = memfd_create("input", MFD_CLOEXEC);
#else
  char name[] = "/tmp/gridroute-XXXXXX";
  const int file = mkostemp(name, O_CLOEXEC);
  unlink(name);
#endif
  while (!input.empty()) {
    const ssize_t written = write(file, input.data(), input.size());
    if (written <= 0) {
      close(file);
      return -1;
    }
    input.remove_prefix(static_cast<std::size_t>(written));
  }
  lseek(file, 0, SEEK_SET);
  const std::array<timespec, 2> never_read{timespec{0, 0}, timespec{0, UTIME_OMIT}};
  futimens(file, never_read.data());
  return file;
}

/// A program that opens /dev/stdin has a position of its own, and only the access time shows it.
bool was_read(int file) {
  struct stat status {};
  return lseek(file, 0, SEEK_CUR) > 0 || (fstat(file, &status) == 0 && status.st_atime != 0);
}

std::vector<char*> environment_with(std::vector<std::string>& variables) {
  std::vector<char*> environment;
  environment.reserve(variables.size());
  for (std::string& variable : variables) environment.push_back(variable.data());
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
    const auto replaces = [&](std::string_view variable) {
      return std::string_view(*inherited).starts_with(variable.substr(0, variable.find('=') + 1));
    };
    if (std::none_of(variables.begin(), variables.end(), replaces))
      environment.push_back(*inherited);
  }
  environment.push_back(nullptr);
  return environment;
}

/// Returns 0 or an errno.
int spawn_program(CommandLine& command, Surroundings& surroundings,
                  const std::array<int, 3>& streams, pid_t& child) {
  std::vector<char*> arguments;
  for (std::string& argument : command) arguments.push_back(argument.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) {
    posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
  }
  if (!surroundings.folder.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, surroundings.folder.c_str());
  }
  sigset_t none;
  sigset_t all;
  sigemptyset(&none);
  sigfillset(&all);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  const int error = posix_spawnp(&child, arguments[0], &actions, &attributes, arguments.data(),
                                 environment_with(surroundings.variables).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

/// Sleeps until a file is readable, a signal comes or it is time for a sample.
/// Returns true if the runner has spoken or gone.
bool await_event(std::initializer_list<int> files) {
  fd_set readable;
  FD_ZERO(&readable);
  for (const int file : files) FD_SET(file, &readable);
  const timespec pause{0, static_cast<long>(kSampleSeconds * 1e9)};
  sigset_t none;
  sigemptyset(&none);
  return pselect(std::max(files) + 1, &readable, nullptr, nullptr, &pause, &none) > 0 &&
         FD_ISSET(kSupervisorSocket, &readable);
}

/// Waits for the program to end or pass a limit. It is left unreaped, which reserves its id.
void watch_program(pid_t child, const Allowance& allowance, Capture& out, Capture& err,
                   Execution& result) {
  const Stopwatch clock;
  double sampled = 0;
  TreeUsage usage;
  const auto ending = [&]() -> std::optional<Ending> {
    const bool runner_spoke = await_event({kSupervisorSocket, out.read_end(), err.read_end()});
    out.pump();
    err.pump();
    const double elapsed = clock.seconds();
    if (elapsed - sampled >= kSampleSeconds) {
      const TreeUsage now = measure_descendants();
      usage = {now.resident_bytes, std::max(usage.queued_seconds, now.queued_seconds)};
      sampled = elapsed;
    }
    result.seconds = std::max(elapsed - usage.queued_seconds, elapsed / kMostStretch);

    result.queued_seconds = usage.queued_seconds;
    siginfo_t info{};
    waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT);
    if (info.si_pid == child) {
      result.code = info.si_status;
      return info.si_code == CLD_EXITED ? Ending::exited : Ending::signalled;
    }
    if (runner_spoke || supervisor_must_stop != 0) return Ending::cancelled;
    if (out.total() > kMaxOutputBytes) return Ending::flooded;
    if (usage.resident_bytes > allowance.memory) return Ending::out_of_memory;
    if (sampled == elapsed && result.seconds > allowance.seconds) return Ending::out_of_time;
    return std::nullopt;
  };
  std::optional<Ending> end;
  while (!end) end = ending();
  result.ending = *end;
}

Execution execute_program(CommandLine& command, Surroundings& surroundings,
                          const std::string& input, const Allowance& allowance) {
  Execution result;
  Capture out(allowance.kept_output);
  Capture err(kKeptOutputBytes);
  const int in = file_holding(input);
  pid_t child = 0;
  result.code =
      in < 0 || err.read_end() < 0
          ? EMFILE
          : spawn_program(command, surroundings, {in, out.write_end(), err.write_end()}, child);
  if (result.code != 0) {
    result.ending = Ending::not_started;
  } else {
    watch_program(child, allowance, out, err, result);
    kill(-child, SIGKILL);
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    end_descendants();
    result.read_input = was_read(in);
    result.out = out.finish();
    result.err = err.finish();
  }
  close(in);
  return result;
}

void set_soft_limit(int resource, rlim_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(value, limit.rlim_max);
  setrlimit(resource, &limit);
}

void become_supervisor(int socket) {
  // In a session of its own, it survives a signal to the hunt's whole process group.
  setsid();
#ifdef __linux__
  prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
  dup2(socket, kSupervisorSocket);
  fcntl(kSupervisorSocket, F_SETFD, FD_CLOEXEC);
  for (int file = kSupervisorSocket + 1; file < FD_SETSIZE; ++file) close(file);
  const int nothing = open("/dev/null", O_RDWR);
  for (int stream = 0; stream < 3; ++stream) dup2(nothing, stream);
  if (nothing > kSupervisorSocket) close(nothing);

  // These arrive only inside await_event, so none is missed.
  sigset_t waking;
  sigemptyset(&waking);
  for (const int signal : {SIGCHLD, SIGINT, SIGTERM, SIGHUP}) {
    sigaddset(&waking, signal);
    std::signal(signal, wake_supervisor);
  }
  sigprocmask(SIG_BLOCK, &waking, nullptr);

  set_soft_limit(RLIMIT_CORE, 0);
  set_soft_limit(RLIMIT_STACK, kStackBytes);
  // Memory left unfreed at exit is no fault on a judge. The user's own options come later and win.
  const char* options = std::getenv("ASAN_OPTIONS");
  setenv("ASAN_OPTIONS", ("detect_leaks=0:" + std::string(options ? options : "")).c_str(), 1);
}

}  // namespace

void serve_as_supervisor(int socket) noexcept {
  become_supervisor(socket);
  Channel channel(kSupervisorSocket);
  while (channel.good() && supervisor_must_stop == 0) {
    Launch request = Launch::cancel;
    channel.get(request);
    if (request != Launch::run) continue;
    CommandLine command;
    std::string input;
    Allowance allowance;
    Surroundings surroundings;
    channel.get(command, input, allowance, surroundings.folder, surroundings.variables);
    if (!channel.good()) break;
    const Execution result = execute_program(command, surroundings, input, allowance);
    channel.put(result.ending, result.code, result.seconds, result.queued_seconds,
                result.read_input, result.out, result.err);
  }
  _exit(0);
}

}  // namespace gridroute::hunt
