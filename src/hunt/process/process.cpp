#include "hunt/process/process.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include <gridroute/error.hpp>

#include "hunt/process/channel.hpp"
#include "io/interrupt.hpp"

namespace gridroute::hunt {
namespace {

constexpr int kCancelPollMilliseconds = 10;

[[noreturn]] void fail_to_fork() {
  throw LimitError(std::string("cannot start another process (") + std::strerror(errno) +
                   "); reduce --jobs");
}

}  // namespace

Runner::Runner() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) fail_to_fork();
  supervisor_ = fork();
  if (supervisor_ == 0) {
    close(ends[0]);
    serve_as_supervisor(ends[1]);
  }
  close(ends[1]);
  socket_ = ends[0];
  if (supervisor_ < 0) {
    close(socket_);
    fail_to_fork();
  }
}

Runner::~Runner() {
  shutdown(socket_, SHUT_RDWR);
  close(socket_);
  while (waitpid(supervisor_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

Execution Runner::run(const CommandLine& command, const std::string& input,
                      const Allowance& allowance, const std::function<bool()>& cancelled,
                      const Surroundings& surroundings) {
  io::throw_if_interrupted();
  Channel channel(socket_);
  channel.put(Launch::run, command, input, allowance, surroundings.folder, surroundings.variables);
  pollfd reply{socket_, POLLIN, 0};
  while (poll(&reply, 1, kCancelPollMilliseconds) <= 0) {
    if (io::is_interrupted() || (cancelled && cancelled())) {
      channel.put(Launch::cancel);
      break;
    }
  }
  Execution result;
  channel.get(result.ending, result.code, result.seconds, result.queued_seconds, result.read_input,
              result.out, result.err);
  io::throw_if_interrupted();
  if (!channel.good()) throw InputError("the process that watches the program was killed");
  return result;
}

}  // namespace gridroute::hunt
