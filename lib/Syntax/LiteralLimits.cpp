//===- LiteralLimits.cpp - Operands that cannot be every literal ----------===//

#include "LiteralLimits.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::ptx;

namespace {
/// A `step` of 0 allows no literal at all.
struct Limit {
  /// The start of the mnemonics to which it applies.
  StringLiteral instruction;
  StringLiteral operand;
  int64_t least = 0, most = 0, step = 0;
};
} // namespace

static constexpr int64_t unbounded = std::numeric_limits<uint32_t>::max();

/// The first that applies counts.
static constexpr Limit limits[] = {
    {"bfe", "position", 0, 255, 1},
    {"bfe", "length", 0, 255, 1},
    {"bfi", "position", 0, 255, 1},
    {"bfi", "length", 0, 255, 1},
    {"bar", "barrier", 0, 15, 1},
    {"bar.arrive", "count", 32, unbounded, 32},
    {"barrier.arrive", "count", 32, unbounded, 32},
    {"bar", "count", 0, unbounded, 32},
    {"cp.async.c", "src_size", 0, 16, 1},
    {"cp.async.bulk", "size", 0, unbounded, 16},
    {"cp.reduce.async.bulk", "size", 0, unbounded, 16},
    {"mbarrier.arrive.expect_tx", "count", 0, unbounded, 1},
    {"mbarrier.arrive_drop.expect_tx", "count", 0, unbounded, 1},
    {"mbarrier.arrive", "count", 1, unbounded, 1},
    {"mbarrier.test_wait.parity", "state", 0, 1, 1},
    {"mbarrier.try_wait.parity", "state", 0, 1, 1},
    {"tcgen05.alloc", "columns", 32, 512, 32},
    {"cvt", "random"},
    {"mma", "metadata"},
    {"mma", "a_scale"},
    {"mma", "b_scale"},
    {"movmatrix", "a"},
    {"stackrestore", "a"},
    {"tcgen05.commit", "cta_mask"},
    {"wgmma", "metadata"}};

/// The video instructions that work on several lanes take only registers.
static bool hasLanes(const Form &form) {
  return !form.operands.empty() && form.operands.front().numLanes != 0;
}

std::string ptx::checkLiteral(const FormInstance &instance,
                              const OperandSyntax &operand, int64_t value) {
  if (hasLanes(*instance.form))
    return "a register";
  if (operand.name == "fraction") {
    auto fraction = llvm::bit_cast<float>(static_cast<uint32_t>(value));
    return fraction > 0 && fraction <= 1 ? "" : "above 0.0 and at most 1.0";
  }
  for (const Limit &limit : limits) {
    if (limit.operand != operand.name ||
        !instance.form->opcode.starts_with(
            limit.instruction.split('.').first) ||
        !StringRef(instance.getMnemonic()).starts_with(limit.instruction))
      continue;
    if (limit.step == 0)
      return "a register";
    if (value < limit.least && limit.most == unbounded)
      return llvm::formatv("at least {0}", limit.least);
    if (value < limit.least || value > limit.most)
      return llvm::formatv("from {0} to {1}", limit.least, limit.most);
    if (value % limit.step != 0)
      return llvm::formatv("a multiple of {0}", limit.step);
    break;
  }
  return {};
}
