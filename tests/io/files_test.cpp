#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <vector>

#include <gtest/gtest.h>
#include <gridroute/error.hpp>

#include "io/descriptor.hpp"
#include "io/input.hpp"
#include "io/output_file.hpp"

namespace gridroute::testing {
namespace {

void write_file(const std::string& path, std::string bytes) {
  io::write_files(std::vector{io::OutputFile{path, std::move(bytes)}});
}

namespace fs = std::filesystem;

class Files : public ::testing::Test {
 protected:
  void SetUp() override { ASSERT_NE(mkdtemp(folder_.data()), nullptr); }
  void TearDown() override { fs::remove_all(folder_); }

  [[nodiscard]] std::string path(const std::string& name) const { return folder_ + "/" + name; }
  [[nodiscard]] std::string content(const std::string& name) const {
    std::ifstream file(path(name), std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
  }
  [[nodiscard]] auto entries() const { return std::distance(fs::directory_iterator(folder_), {}); }

  static std::string read_as_stdin(int descriptor, std::size_t max_bytes = io::kMaxInputBytes) {
    struct Restore {
      ~Restore() { dup2(saved.get(), STDIN_FILENO); }
      io::Descriptor saved{dup(STDIN_FILENO)};
    } const restore;
    dup2(descriptor, STDIN_FILENO);
    return std::string(io::Input("-", max_bytes).bytes());
  }

 private:
  std::string folder_ = ::testing::TempDir() + "gridroute-XXXXXX";
};

TEST_F(Files, ReadsWhatWasWritten) {
  for (const std::size_t size : {0, 1, 4096, 100000}) {
    write_file(path(std::to_string(size)), std::string(size, '.'));
    EXPECT_EQ(io::Input(path(std::to_string(size))).bytes(), std::string(size, '.'));
  }
  EXPECT_EQ(entries(), 4);
  EXPECT_THROW(io::Input(path("100000"), 99999), LimitError);
  EXPECT_THROW(io::Input(path("missing")), InputError);
  EXPECT_THROW(io::Input(path(".")), InputError);
}

TEST_F(Files, StandardInputIsReadFromWhereItStands) {
  write_file(path("map"), std::string(5000, '#') + "S.G");
  const io::Descriptor file(open(path("map").c_str(), O_RDONLY));
  lseek(file.get(), 5000, SEEK_SET);
  EXPECT_EQ(read_as_stdin(file.get()), "S.G");
  EXPECT_EQ(read_as_stdin(file.get()), "");
}

TEST_F(Files, StreamsAreReadUpToTheLimit) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  const io::Descriptor reader(ends[0]);
  ASSERT_EQ(write(io::Descriptor(ends[1]).get(), "S.G", 3), 3);
  EXPECT_EQ(read_as_stdin(reader.get(), 3), "S.G");
  EXPECT_THROW(io::Input("/dev/zero", 1 << 20), LimitError);
}

TEST_F(Files, ReplacingKeepsLinksAndPermissions) {
  fs::create_symlink("picture", path("link"));
  write_file(path("link"), "old");
  fs::permissions(path("picture"), fs::perms::owner_read | fs::perms::owner_write);
  write_file(path("link"), "new");
  EXPECT_TRUE(fs::is_symlink(path("link")));
  EXPECT_EQ(content("picture"), "new");
  EXPECT_EQ(fs::status(path("picture")).permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Files, AFailedWriteLeavesTheOldFiles) {
  write_file(path("picture"), "old");
  const std::vector<io::OutputFile> files{
      {path("picture"), "new"}, {path("other"), "new"}, {path("large"), std::string(100, 'x')}};
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small{16, before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  EXPECT_THROW(io::write_files(files), InputError);
  setrlimit(RLIMIT_FSIZE, &before);
  std::signal(SIGXFSZ, handler);
  EXPECT_EQ(content("picture"), "old");
  EXPECT_EQ(entries(), 1);
}

TEST_F(Files, AFailedRenameTakesTheOthersBack) {
  io::write_files(std::vector<io::OutputFile>{{path("kept"), "old"}, {path("obsolete"), "old"}});
  const std::vector<io::OutputFile> files{{path("kept"), "new"}, {path("added"), "new"}};
  EXPECT_THROW(io::write_files(files, std::array{path("obsolete"), path("missing")}), InputError);
  EXPECT_EQ(content("kept") + content("obsolete"), "oldold");
  EXPECT_EQ(entries(), 2);

  io::write_files(files, std::array{path("obsolete"), path("kept")});
  EXPECT_EQ(content("kept") + content("added"), "newnew");
  EXPECT_EQ(entries(), 2);
}

TEST_F(Files, WhatWasReadIsNotReplacedOrRemovedByAnyName) {
  write_file(path("map"), "S.G");
  fs::create_symlink("map", path("link"));
  fs::create_hard_link(path("map"), path("twin"));
  fs::create_directory_symlink(".", path("here"));
  static_cast<void>(io::Input(path("link")));
  for (const char* name : {"map", "link", "twin", "here/./map"}) {
    EXPECT_THROW(io::check_writable(std::array{path(name)}), InputError) << name;
    EXPECT_THROW(write_file(path(name), "new"), InputError) << name;
    EXPECT_THROW(io::write_files({}, std::array{path(name)}), InputError) << name;
    EXPECT_EQ(content(name), "S.G");
  }
}

TEST_F(Files, OneFileIsNotTwoOutputs) {
  fs::create_symlink("picture", path("link"));
  fs::create_directory_symlink(".", path("here"));
  for (const char* name : {"picture", "link", "here/picture"})
    EXPECT_THROW(io::check_writable(std::array{path("picture"), path(name)}), InputError) << name;
  EXPECT_EQ(entries(), 2);
}

TEST_F(Files, APipeIsWrittenInPlace) {
  ASSERT_EQ(mkfifo(path("pipe").c_str(), 0600), 0);
  const io::Descriptor reader(open(path("pipe").c_str(), O_RDONLY | O_NONBLOCK));
  write_file(path("pipe"), "picture");
  EXPECT_TRUE(fs::is_fifo(path("pipe")));
  EXPECT_EQ(read_as_stdin(reader.get()), "picture");
}

TEST_F(Files, CheckingAPathLeavesNothingBehind) {
  io::check_writable(std::array{path("picture")});
  EXPECT_EQ(entries(), 0);
  EXPECT_THROW(io::check_writable(std::array{path("missing/picture")}), InputError);
  EXPECT_THROW(io::check_writable(std::array{path(".")}), InputError);
  EXPECT_THROW(io::check_writable(std::array{std::string()}), InputError);
}

}  // namespace
}  // namespace gridroute::testing
