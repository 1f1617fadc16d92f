// Runs one command, and turns its outcome into a message and an exit status.
#include <csignal>
#include <exception>
#include <new>
#include <string>
#include <system_error>
#include <vector>

#include <gridroute/error.hpp>
#include <gridroute/solve.hpp>

#include "command_line/parse.hpp"
#include "commands/commands.hpp"
#include "core/isa.hpp"
#include "io/interrupt.hpp"
#include "output/output.hpp"

namespace gridroute::app {
namespace {

// A closed pipe or a full quota then fails the write, which is reported. Unlike SIG_IGN, a handler
// is not passed on to the programs that hunt runs.
void survive_failed_writes() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, [](int) {});
}

Exit run(const std::vector<std::string>& words) {
  const std::vector<Command> commands = all_commands();
  const auto [command, arguments, reply] = parse(commands, words);
  if (command == nullptr) {
    words.empty() ? print_to_stderr(reply) : print(reply);
    return words.empty() ? Exit::bad_input : Exit::ok;
  }
  // A bad GRIDROUTE_ISA is reported now, or the first file read would get the blame.
  static_cast<void>(core::active_isa());
  try {
    return command->run(arguments);
  } catch (const Stopped& error) {
    if (arguments.has("json")) print_json_line(text::JsonObject().text("status", "stopped"));
    report_error(error.full_message());
    return Exit::past_limit;
  }
}

Exit run_program(int argc, char** argv) {
  try {
    survive_failed_writes();
    const Exit status = run({argv + 1, argv + argc});
    flush_output();
    return status;
  } catch (const io::Interrupted&) {
    // The catch makes the stack unwind, and on the way a guard passes the signal on.
    return Exit::bad_input;
  } catch (const LimitError& error) {
    report_error(error.full_message());
    return Exit::past_limit;
  } catch (const Error& error) {
    report_error(error.full_message());
    return Exit::bad_input;
  } catch (const std::bad_alloc&) {
    print_to_stderr("gridroute: error: out of memory; use a smaller map, or fewer rules\n");
    return Exit::past_limit;
  } catch (const std::system_error& error) {
    report_error(error.what());
    // Such as a thread that cannot start under a cap on memory.
    const bool exhausted = error.code() == std::errc::resource_unavailable_try_again ||
                           error.code() == std::errc::not_enough_memory;
    return exhausted ? Exit::past_limit : Exit::bad_input;
  } catch (const std::exception& error) {
    report_error(error.what());
    return Exit::bad_input;
  }
}

}  // namespace
}  // namespace gridroute::app

int main(int argc, char** argv) {
  return static_cast<int>(gridroute::app::run_program(argc, argv));
}
