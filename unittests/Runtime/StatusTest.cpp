//===- StatusTest.cpp - Decoding the status buffer ------------------------===//

#include "PTX/Runtime/Status.h"

#include "PTX/Dialect/SIMT/IR/StatusBuffer.h"
#include "llvm/Support/Endian.h"
#include "gmock/gmock.h"

using namespace mlir;
using namespace mlir::ptx;
using llvm::support::endian::write32le;
namespace status = simt::status;

template <typename T>
static std::string bytesOf(T value) {
  std::string bytes(sizeof(T), '\0');
  llvm::support::endian::write(bytes.data(), value, llvm::endianness::little);
  return bytes;
}

static std::string print(const std::string &log) {
  std::vector<uint8_t> buffer = createStatusBuffer(log.size());
  llvm::copy(log, &buffer[status::kLog]);
  write32le(&buffer[status::kLogSize], log.size());
  return decodeStatusBuffer(buffer).output;
}

TEST(Status, FreshBufferReportsNothing) {
  LaunchStatus decoded = decodeStatusBuffer(createStatusBuffer());
  EXPECT_EQ(decoded.output, "");
  EXPECT_FALSE(decoded.outputTruncated);
  EXPECT_FALSE(decoded.fault);
}

TEST(Status, IntegersHaveTheWidthOfTheirModifier) {
  EXPECT_EQ(print("%u" + bytesOf<int32_t>(-1)), "4294967295");
  EXPECT_EQ(print("%hhd" + bytesOf<int32_t>(0x1ff)), "-1");
  EXPECT_EQ(print("%#hx" + bytesOf<int32_t>(0x12345)), "0x2345");
  EXPECT_EQ(print("%zd" + bytesOf<int64_t>(-5'000'000'000)), "-5000000000");
}

TEST(Status, StarsTakeArguments) {
  std::string width = "%*" + bytesOf<int32_t>(-6);
  EXPECT_EQ(print(width + ".*" + bytesOf<int32_t>(1) + "lf" + bytesOf(0.25)),
            "0.2   ");
  EXPECT_EQ(print("%.*" + bytesOf<int32_t>(-1) + "f" + bytesOf(0.25)),
            "0.250000");
}

TEST(Status, MessagesFollowEachOther) {
  EXPECT_EQ(print(std::string("%.2s\1abc\0!\0%p", 13) + bytesOf<int64_t>(255)),
            "ab!0xff");
}

TEST(Status, FormatsCannotHarmTheHost) {
  EXPECT_EQ(print("a%n" + bytesOf<int64_t>(8) + "b"), "ab");
  EXPECT_EQ(print("%2$d" + bytesOf<int32_t>(7)), "7");
  EXPECT_EQ(print("%999999999d" + bytesOf<int32_t>(7)), "7");
  EXPECT_EQ(print("%d"), "0");
  EXPECT_EQ(print("100%"), "100%");
}

TEST(Status, OverwrittenBufferIsStillDecoded) {
  LaunchStatus decoded =
      decodeStatusBuffer(std::vector<uint8_t>(status::kLog + 2, 'x'));
  EXPECT_EQ(decoded.output, "xx");
  EXPECT_TRUE(decoded.outputTruncated);
  EXPECT_THAT(decoded.fault.value_or(LaunchFault()).message,
              testing::StartsWith("unknown fault"));
}
