#include "process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>

namespace gridroute::bench {

std::string run_program(const std::vector<std::string>& command, const std::string& input,
                        int worst_status) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);

  std::array<int, 2> channel{};
  if (pipe(channel.data()) != 0) throw std::runtime_error("cannot make a pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, channel[1], STDOUT_FILENO);
  if (worst_status > 0)
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  std::array<char*, 1> no_environment{};
  const int error =
      posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), no_environment.data());
  posix_spawn_file_actions_destroy(&actions);
  close(channel[1]);

  std::string output;
  std::array<char, 4096> block{};
  for (ssize_t got = 0; (got = read(channel[0], block.data(), block.size())) > 0;) {
    output.append(block.data(), static_cast<std::size_t>(got));
  }
  close(channel[0]);
  int status = 0;
  if (error != 0 || waitpid(child, &status, 0) != child || !WIFEXITED(status) ||
      WEXITSTATUS(status) > worst_status) {
    throw std::runtime_error(command[0] + " failed");
  }
  return output;
}

TemporaryFile::TemporaryFile(const std::string& contents)
    : path_(std::filesystem::temp_directory_path() / "gridroute-bench-XXXXXX") {
  const int descriptor = mkstemp(path_.data());
  if (descriptor < 0) throw std::runtime_error("cannot create " + path_);
  close(descriptor);
  if (!(std::ofstream(path_, std::ios::binary) << contents << std::flush)) {
    std::remove(path_.c_str());
    throw std::runtime_error("cannot write " + path_);
  }
}

TemporaryFile::~TemporaryFile() { std::remove(path_.c_str()); }

}  // namespace gridroute::bench
