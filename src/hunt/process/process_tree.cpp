#include "hunt/process/process_tree.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

namespace gridroute::hunt {
namespace {

std::string read_proc_file(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return {};
  std::array<char, 512> buffer{};
  const ssize_t size = read(file, buffer.data(), buffer.size());
  close(file);
  return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

/// The number after the first space at or after `from`; 0 if there is none.
std::uint64_t number_after_space(const std::string& text, std::size_t from = 0) {
  const std::size_t space = text.find(' ', from);
  return space == std::string::npos ? 0 : std::strtoull(text.c_str() + space, nullptr, 10);
}

std::vector<int> numbered_entries(const std::string& folder) {
  std::vector<int> numbers;
  if (DIR* listing = opendir(folder.c_str())) {
    while (const dirent* entry = readdir(listing)) {
      if (const int number = std::atoi(entry->d_name); number > 0) numbers.push_back(number);
    }
    closedir(listing);
  }
  return numbers;
}

std::string proc_folder(int process) { return "/proc/" + std::to_string(process); }

std::vector<int> descendants() {
  std::multimap<int, int> children;
  for (const int process : numbered_entries("/proc")) {
    // "pid (name) state parent ...", where the name may hold anything.
    const std::string status = read_proc_file(proc_folder(process) + "/stat");
    const std::size_t name_end = status.rfind(')');
    if (name_end == std::string::npos) continue;
    children.emplace(static_cast<int>(number_after_space(status, name_end + 2)), process);
  }
  std::vector<int> found{getpid()};
  for (std::size_t next = 0; next < found.size(); ++next) {
    const auto [first, last] = children.equal_range(found[next]);
    for (auto child = first; child != last; ++child) found.push_back(child->second);
    children.erase(first, last);
  }
  found.erase(found.begin());
  return found;
}

}  // namespace

TreeUsage measure_descendants() {
  const auto page = static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  TreeUsage usage;
  for (const int process : descendants()) {
    const std::string folder = proc_folder(process);
    usage.resident_bytes += page * number_after_space(read_proc_file(folder + "/statm"));
    for (const int thread : numbered_entries(folder + "/task")) {
      const std::uint64_t nanoseconds = number_after_space(
          read_proc_file(folder + "/task/" + std::to_string(thread) + "/schedstat"));
      usage.queued_seconds = std::max(usage.queued_seconds, static_cast<double>(nanoseconds) / 1e9);
    }
  }
  return usage;
}

void end_descendants() {
  // A process that may not be signalled must not hold us for ever.
  constexpr int kRounds = 2000;
  for (int round = 0; round < kRounds; ++round) {
    int reaped = 0;
    do {
      reaped = waitpid(-1, nullptr, WNOHANG);
    } while (reaped > 0);
    if (reaped < 0) return;
    for (const int process : descendants()) kill(process, SIGKILL);
    usleep(1000);
  }
}

}  // namespace gridroute::hunt
