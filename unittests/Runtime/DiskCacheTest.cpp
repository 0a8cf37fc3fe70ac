//===- DiskCacheTest.cpp - Results that outlast a run ---------------------===//

#include "PTX/Runtime/DiskCache.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "gmock/gmock.h"

#include <thread>
#include <utime.h>

using namespace mlir;
using namespace mlir::ptx;
namespace fs = llvm::sys::fs;

namespace {
class DiskCacheTest : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_FALSE(fs::createUniqueDirectory("ptx-cache", folder));
  }
  void TearDown() override { EXPECT_FALSE(fs::remove_directories(folder)); }

  DiskCache open(uint64_t maxBytes = 1 << 24) const {
    return {std::string(folder), maxBytes};
  }

  std::vector<std::string> listFiles() const {
    std::vector<std::string> paths;
    std::error_code error;
    for (fs::recursive_directory_iterator file(folder, error), end;
         file != end && !error; file.increment(error))
      if (fs::is_regular_file(file->path()))
        paths.push_back(file->path());
    return paths;
  }

  SmallString<128> folder;
};
} // namespace

static std::string readFile(StringRef path) {
  return (*llvm::MemoryBuffer::getFile(path))->getBuffer().str();
}

static void overwrite(StringRef path, StringRef bytes) {
  std::error_code error;
  llvm::raw_fd_ostream(path, error) << bytes;
}

TEST_F(DiskCacheTest, FindsOnlyTheSameKindAndKey) {
  std::string data("a\n\0b", 4);
  open().write("kind", "key", data);
  EXPECT_EQ(open().read("kind", "key"), data);
  EXPECT_FALSE(open().read("kind", "other"));
  EXPECT_FALSE(open().read("other", "key"));
}

TEST_F(DiskCacheTest, IgnoresDamageAnywhere) {
  DiskCache cache = open();
  cache.write("kind", "key", "data");
  std::string path = listFiles().front(), whole = readFile(path);
  for (size_t position : llvm::seq(whole.size())) {
    overwrite(path, whole.substr(0, position));
    EXPECT_FALSE(cache.read("kind", "key")) << "cut at " << position;
    std::string changed = whole;
    changed[position] ^= 1;
    overwrite(path, changed);
    EXPECT_FALSE(cache.read("kind", "key")) << "changed at " << position;
  }
  cache.write("kind", "key", "data");
  EXPECT_EQ(cache.read("kind", "key"), "data");
}

TEST_F(DiskCacheTest, IgnoresAnotherEntryInItsPlace) {
  DiskCache cache = open();
  cache.write("kind", "a", "1");
  cache.write("kind", "b", "2");
  std::vector<std::string> paths = listFiles();
  std::string first = readFile(paths[0]);
  overwrite(paths[0], readFile(paths[1]));
  overwrite(paths[1], first);
  EXPECT_FALSE(cache.read("kind", "a"));
  EXPECT_FALSE(cache.read("kind", "b"));
}

TEST_F(DiskCacheTest, KeepsToItsLimitAndWhatIsInUse) {
  constexpr uint64_t kLimit = 1 << 18;
  DiskCache cache = open(kLimit);
  std::string data(4000, 'x');
  cache.write("kind", "favourite", data);
  for (unsigned key : llvm::seq(150U)) {
    const utimbuf longAgo = {1, 1};
    for (const std::string &path : listFiles())
      utime(path.c_str(), &longAgo);
    ASSERT_EQ(cache.read("kind", "favourite"), data);
    cache.write("kind", std::to_string(key), data);
    ASSERT_EQ(cache.read("kind", std::to_string(key)), data);
    ASSERT_LE(listFiles().size() * data.size(), kLimit);
  }

  size_t files = listFiles().size();
  cache.write("kind", "huge", std::string(kLimit, 'x'));
  EXPECT_FALSE(cache.read("kind", "huge"));
  EXPECT_EQ(listFiles().size(), files);
}

TEST_F(DiskCacheTest, ReadersSeeWholeEntries) {
  constexpr size_t kBytes = 50000;
  std::vector<std::thread> threads;
  for (char letter : {'a', 'b', 'c', 'd'})
    threads.emplace_back([this, letter] {
      DiskCache cache = open();
      for (unsigned round = 0; round < 30; ++round) {
        cache.write("kind", "key", std::string(kBytes, letter));
        std::optional<std::string> data = cache.read("kind", "key");
        EXPECT_TRUE(data && *data == std::string(kBytes, data->front()));
      }
    });
  for (std::thread &thread : threads)
    thread.join();
  EXPECT_EQ(listFiles().size(), 1U);
}
