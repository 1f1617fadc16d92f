#include "io/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstring>
#include <deque>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include <gridroute/error.hpp>

#include "io/descriptor.hpp"
#include "io/interrupt.hpp"
#include "text/wording.hpp"

namespace gridroute::io {
namespace {

constexpr int kMaxLinks = 40;
constexpr int kNameAttempts = 100;

[[noreturn]] void refuse_to_write(const std::string& path, const std::string& cause) {
  throw InputError("cannot write " + text::printable(path) + ": " + text::printable(cause));
}

[[noreturn]] void fail_to_write(const std::string& path, int code = errno) {
  refuse_to_write(path, std::strerror(code));
}

/// By name, since the number of a file that is gone may pass to a new one.
struct ProtectedFiles {
  std::mutex mutex;
  std::set<std::string> paths;
};

ProtectedFiles& protected_files() {
  static ProtectedFiles files;
  return files;
}

void refuse_if_in_use(const std::string& path, const struct stat& status) {
  if (!S_ISREG(status.st_mode)) return;
  struct stat other {};
  const auto is_same = [&](int failure) {
    return failure == 0 && other.st_dev == status.st_dev && other.st_ino == status.st_ino;
  };
  if (is_same(::fstat(STDOUT_FILENO, &other)))
    refuse_to_write(path, "standard output goes there too; give the output another name");
  const std::lock_guard held(protected_files().mutex);
  for (const std::string& read : protected_files().paths) {
    if (!is_same(read == "-" ? ::fstat(STDIN_FILENO, &other) : ::stat(read.c_str(), &other)))
      continue;
    const std::string alias = read == path ? "" : " as " + (read == "-" ? "standard input" : read);
    refuse_to_write(path, "this run reads it" + alias + "; give the output another name");
  }
}

/// With its final slash; empty for the current folder.
std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

/// Unlike realpath, this also follows a link to a file that does not exist yet.
std::string follow_links(std::string path) {
  std::array<char, PATH_MAX> target{};
  for (int links = 0; links < kMaxLinks; ++links) {
    const ssize_t size = ::readlink(path.c_str(), target.data(), target.size());
    if (size <= 0) break;
    path = target[0] == '/' ? std::string() : folder_of(path);
    path.append(target.data(), static_cast<std::size_t>(size));
  }
  return path;
}

/// The mode of what is at `path`, if anything is. Throws if it may not be overwritten.
std::optional<mode_t> existing_mode(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) {
    if (errno != ENOENT || path.empty()) fail_to_write(path);
    return std::nullopt;
  }
  if (S_ISDIR(status.st_mode)) fail_to_write(path, EISDIR);
  refuse_if_in_use(path, status);
  if (::access(path.c_str(), W_OK) != 0) fail_to_write(path);
  return status.st_mode;
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

/// Changes to files that are first prepared beside them, and then made by renaming. Whatever is
/// not committed is taken back, also on Ctrl-C.
class Transaction {
 public:
  Transaction() = default;
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction() {
    for (const Change& change : changes_) {
      if (!change.draft.empty()) ::unlink(change.draft.c_str());
      if (!change.backup.empty()) ::unlink(change.backup.c_str());
    }
  }

  /// `mode` is that of the file that it replaces.
  void add(const OutputFile& output, std::optional<mode_t> mode) {
    const std::string& path = output.path;
    Change& change = changes_.emplace_back(Change{path, follow_links(path), mode.has_value()});
    Descriptor file(create_beside(change, change.draft, output.is_executable ? 0777 : 0666));
    const auto [earlier, is_new] = names_.emplace(true_name(change.target), path);
    if (!is_new) refuse_to_write(path, "it is also the output " + earlier->second);
    // Some file systems have no permissions, which is no reason to fail.
    if (mode)
      static_cast<void>(::fchmod(file.get(), (*mode & 0777) | (output.is_executable ? 0100 : 0)));
    if (!write_all(file.get(), output.bytes)) fail_to_write(path);
    // Only a file that is replaced has anything to lose in a power cut.
    if (mode && !output.bytes.empty() && ::fsync(file.get()) != 0 && errno != EINVAL)
      fail_to_write(path);
    if (!file.close()) fail_to_write(path);
    throw_if_interrupted();
  }

  /// Unless a new file takes its place.
  void remove(const std::string& path) {
    if (struct stat status{}; ::stat(path.c_str(), &status) == 0) refuse_if_in_use(path, status);
    if (!names_.contains(true_name(follow_links(path)))) changes_.push_back({path, path, true});
  }

  void commit() {
    try {
      for (Change& change : changes_) apply(change);
    } catch (...) {
      for (Change& change : changes_) take_back(change);
      throw;
    }
  }

 private:
  struct Change {
    std::string path;
    std::string target;
    bool existed = false;
    /// The new file until it takes its place, and the old one once it has left that.
    std::string draft{};
    std::string backup{};
    bool has_begun = false;
  };

  static std::filesystem::path true_name(const std::string& target) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(target));
  }

  int create_beside(const Change& change, std::string& name, mode_t mode) {
    const std::string stem =
        folder_of(change.target) + ".gridroute-" + std::to_string(::getpid()) + "-";
    for (int attempt = 0; attempt < kNameAttempts; ++attempt) {
      std::string tried = stem + std::to_string(names_tried_++);
      const int number = ::open(tried.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
      if (number >= 0) {
        name = std::move(tried);
        return number;
      }
      if (errno != EEXIST) break;
    }
    fail_to_write(change.path);
  }

  void apply(Change& change) {
    // Nothing can fail after the last change, so there one rename replaces the file.
    if (change.existed && (change.draft.empty() || &change != &changes_.back())) {
      const Descriptor reserved(create_beside(change, change.backup, 0600));
      if (::rename(change.target.c_str(), change.backup.c_str()) != 0) fail_to_write(change.path);
      change.has_begun = true;
    }
    if (change.draft.empty()) return;
    if (::rename(change.draft.c_str(), change.target.c_str()) != 0) fail_to_write(change.path);
    change.draft.clear();
    change.has_begun = true;
  }

  static void take_back(Change& change) {
    if (!change.has_begun) return;
    if (!change.existed) ::unlink(change.target.c_str());
    // If even this fails, the old file must survive under its hidden name.
    if (change.existed) ::rename(std::exchange(change.backup, {}).c_str(), change.target.c_str());
  }

  InterruptGuard guard_;
  std::deque<Change> changes_;
  std::map<std::filesystem::path, std::string> names_;
  int names_tried_ = 0;
};

}  // namespace

void protect(const std::string& path) {
  const std::lock_guard held(protected_files().mutex);
  protected_files().paths.insert(path);
}

void check_writable(std::span<const std::string> paths) {
  Transaction trial;
  for (const std::string& path : paths) {
    const std::optional<mode_t> mode = existing_mode(path);
    if (!mode || S_ISREG(*mode)) trial.add({path}, mode);
  }
}

void write_files(std::span<const OutputFile> files, std::span<const std::string> obsolete) {
  // Opening a pipe waits for its reader, so that comes before Ctrl-C is held back.
  std::vector<std::optional<mode_t>> modes;
  std::map<std::size_t, Descriptor> devices;
  for (std::size_t at = 0; at < files.size(); ++at) {
    const std::optional<mode_t> mode = modes.emplace_back(existing_mode(files[at].path));
    if (!mode || S_ISREG(*mode)) continue;
    const int number = ::open(files[at].path.c_str(), O_WRONLY | O_CLOEXEC);
    if (number < 0) fail_to_write(files[at].path);
    devices.emplace(at, number);
  }
  Transaction transaction;
  for (std::size_t at = 0; at < files.size(); ++at) {
    if (!devices.contains(at)) transaction.add(files[at], modes[at]);
  }
  for (const std::string& path : obsolete) transaction.remove(path);
  // What a device has got cannot be taken back, so it waits until little else can fail.
  for (auto& [at, device] : devices) {
    if (!write_all(device.get(), files[at].bytes) || !device.close()) fail_to_write(files[at].path);
  }
  transaction.commit();
}

}  // namespace gridroute::io
