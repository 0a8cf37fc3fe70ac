//===- RebuildPointers.cpp - Integer addresses become pointers ------------===//
//
// A pointer made by `getelementptr` may only reach the object that its base
// points to, while an integer may go anywhere: `b + (p - a)` leaves `a` for
// `b`. So a shared or local variable becomes the base of a sum only if no other
// term is derived from the address of such a variable. A global address is
// based on an `inttoptr`, which promises nothing, so any term may be added to
// it.
//
//===----------------------------------------------------------------------===//

#include "PTX/Conversion/CoreToAMDGPU/Passes.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

#include <deque>

namespace mlir::ptx {
#define GEN_PASS_DEF_REBUILDPOINTERSPASS
#include "PTX/Conversion/CoreToAMDGPU/Passes.h.inc"
} // namespace mlir::ptx

using namespace mlir;
namespace AS = llvm::AMDGPUAS;

static unsigned getAddressSpace(Value pointer) {
  return cast<LLVM::LLVMPointerType>(pointer.getType()).getAddressSpace();
}

static bool isSharedOrLocal(unsigned space) {
  return space == AS::LOCAL_ADDRESS || space == AS::PRIVATE_ADDRESS;
}

/// Whether `op` gives an address, flat or not, of shared or local memory.
static bool exposesVariable(LLVM::PtrToIntOp op) {
  Value pointer = op.getArg();
  if (auto cast = pointer.getDefiningOp<LLVM::AddrSpaceCastOp>();
      cast && isSharedOrLocal(getAddressSpace(cast.getArg())))
    return true;
  return isSharedOrLocal(getAddressSpace(pointer));
}

/// The block argument to which a branch passes `use`, if it does.
static Value getSuccessorArgument(OpOperand &use) {
  auto branch = dyn_cast<BranchOpInterface>(use.getOwner());
  if (!branch)
    return nullptr;
  return branch.getSuccessorBlockArgument(use.getOperandNumber())
      .value_or(nullptr);
}

namespace {
/// Finds the integers that are a base address plus an offset.
class AddressAnalysis {
public:
  explicit AddressAnalysis(ModuleOp module);

  bool isAddress(Value value, unsigned space) const {
    return addresses.contains({value, space});
  }
  /// Whether `value` may be added to an address in `space` by `getelementptr`.
  bool isOffset(Value value, unsigned space) const {
    return space == AS::GLOBAL_ADDRESS || !tainted.contains(value);
  }

private:
  bool spreadTaint(size_t from);
  Value getDerivedAddress(OpOperand &use, unsigned space) const;

  /// What may be computed from an address of shared or local memory.
  SetVector<Value> tainted;
  SetVector<std::pair<Value, unsigned>> addresses;
};

/// Builds the pointers of one function.
class PointerBuilder {
public:
  PointerBuilder(const AddressAnalysis &analysis, MLIRContext *context)
      : analysis(analysis), builder(context) {}

  void rebuild(LLVM::IntToPtrOp op);

private:
  Value getPointer(Value address, Type type);
  Value createPointer(Value address, Type type);
  Value createOffsetPointer(Value base, Value offset, Type type);
  void connect(BlockArgument pointer, BlockArgument address);

  const AddressAnalysis &analysis;
  OpBuilder builder;
  DenseMap<std::pair<Value, Type>, Value> pointers;
  /// Operands that still hold the address whose pointer they need. With
  /// `arguments`, they stand in for a recursion as deep as the function.
  SmallVector<OpOperand *> operands;
  std::deque<std::pair<BlockArgument, BlockArgument>> arguments;
};
} // namespace

/// Taints what is computed from the entries `from` on, and says whether any of
/// that leaves its function or goes to memory.
bool AddressAnalysis::spreadTaint(size_t from) {
  bool escapes = false;
  for (size_t next = from; next < tainted.size(); ++next) {
    for (OpOperand &use : tainted[next].getUses()) {
      Operation *user = use.getOwner();
      if (isa<LLVM::LoadOp, LLVM::StoreOp, LLVM::AtomicRMWOp,
              LLVM::AtomicCmpXchgOp>(user))
        escapes |= !isa<LLVM::LLVMPointerType>(use.get().getType());
      else if (isa<LLVM::CallOp, LLVM::ReturnOp>(user))
        escapes = true;
      else if (Value argument = getSuccessorArgument(use))
        tainted.insert(argument);
      else if (!isa<LLVM::ICmpOp>(user))
        tainted.insert_range(user->getResults());
    }
  }
  return escapes;
}

/// The address in `space` that the owner of `use` makes of that one, if any.
Value AddressAnalysis::getDerivedAddress(OpOperand &use, unsigned space) const {
  Operation *user = use.getOwner();
  unsigned index = use.getOperandNumber();
  bool derives = isa<LLVM::ZExtOp, LLVM::SelectOp>(user);
  if (isa<LLVM::AddOp>(user) || (isa<LLVM::SubOp>(user) && index == 0))
    derives = isOffset(user->getOperand(1 - index), space);
  else if (auto truncation = dyn_cast<LLVM::TruncOp>(user))
    derives = isSharedOrLocal(space) && truncation.getType().isInteger(32);
  return derives ? user->getResult(0) : getSuccessorArgument(use);
}

AddressAnalysis::AddressAnalysis(ModuleOp module) {
  SmallVector<Value> opaque;
  module.walk([&](Operation *op) {
    auto load = dyn_cast<LLVM::LoadOp>(op);
    if (auto cast = dyn_cast<LLVM::PtrToIntOp>(op)) {
      if (exposesVariable(cast)) {
        tainted.insert(cast);
        addresses.insert({cast, getAddressSpace(cast.getArg())});
      }
    } else if (load &&
               getAddressSpace(load.getAddr()) == AS::CONSTANT_ADDRESS) {
      // Most 64-bit kernel parameters are pointers.
      if (load.getType().isInteger(64))
        addresses.insert({load, AS::GLOBAL_ADDRESS});
    } else if (isa<LLVM::LoadOp, LLVM::AtomicRMWOp, LLVM::AtomicCmpXchgOp,
                   LLVM::CallOp>(op)) {
      llvm::append_range(opaque, op->getResults());
    } else if (auto function = dyn_cast<LLVM::LLVMFuncOp>(op)) {
      llvm::append_range(opaque, function.getArguments());
    }
  });

  if (spreadTaint(0)) {
    size_t known = tainted.size();
    tainted.insert_range(opaque);
    spreadTaint(known);
  }
  for (size_t next = 0; next < addresses.size(); ++next) {
    auto [address, space] = addresses[next];
    for (OpOperand &use : address.getUses())
      if (Value derived = getDerivedAddress(use, space))
        addresses.insert({derived, space});
  }
}

/// The small constant by which `offset` multiplies its first operand, if any.
static std::optional<uint64_t> getStride(Value offset) {
  constexpr unsigned kStrideBits = 16;
  Operation *op = offset.getDefiningOp();
  APInt factor;
  if (!isa_and_nonnull<LLVM::MulOp, LLVM::ShlOp>(op) ||
      !matchPattern(op->getOperand(1), m_ConstantInt(&factor)))
    return std::nullopt;
  if (isa<LLVM::ShlOp>(op))
    factor = APInt(factor.getBitWidth(), 1) << factor;
  if (factor.isZero() || !factor.isIntN(kStrideBits))
    return std::nullopt;
  return factor.getZExtValue();
}

Value PointerBuilder::createOffsetPointer(Value base, Value offset, Type type) {
  // LLVM keeps a small array in registers only if it sees an element's index.
  Type element = builder.getI8Type();
  if (std::optional<uint64_t> stride = getStride(offset)) {
    element = LLVM::LLVMArrayType::get(element, *stride);
    offset = offset.getDefiningOp()->getOperand(0);
  }
  auto sum = LLVM::GEPOp::create(builder, base.getLoc(), type, element, base,
                                 ValueRange(offset));
  operands.push_back(&sum.getBaseMutable());
  return sum;
}

Value PointerBuilder::createPointer(Value address, Type type) {
  unsigned space = cast<LLVM::LLVMPointerType>(type).getAddressSpace();
  Location loc = address.getLoc();
  builder.setInsertionPointAfterValue(address);
  Operation *op = address.getDefiningOp();

  if (auto sum = dyn_cast_or_null<LLVM::AddOp>(op)) {
    for (auto [base, offset] : {std::pair(sum.getLhs(), sum.getRhs()),
                                std::pair(sum.getRhs(), sum.getLhs())})
      if (analysis.isAddress(base, space) && analysis.isOffset(offset, space))
        return createOffsetPointer(base, offset, type);
    if (matchPattern(sum.getRhs(), m_Constant()))
      return createOffsetPointer(sum.getLhs(), sum.getRhs(), type);
  }
  if (!analysis.isAddress(address, space) || isa_and_nonnull<LLVM::LoadOp>(op))
    return LLVM::IntToPtrOp::create(builder, loc, type, address);

  if (auto argument = dyn_cast<BlockArgument>(address)) {
    BlockArgument pointer = argument.getOwner()->addArgument(type, loc);
    arguments.emplace_back(pointer, argument);
    return pointer;
  }
  if (auto select = dyn_cast<LLVM::SelectOp>(op)) {
    auto pointer =
        LLVM::SelectOp::create(builder, loc, type, select.getCondition(),
                               select.getTrueValue(), select.getFalseValue());
    operands.append(
        {&pointer.getTrueValueMutable(), &pointer.getFalseValueMutable()});
    return pointer;
  }
  if (auto difference = dyn_cast<LLVM::SubOp>(op)) {
    Value zero = LLVM::ConstantOp::create(builder, loc, address.getType(), 0);
    Value negated =
        LLVM::SubOp::create(builder, loc, zero, difference.getRhs());
    return createOffsetPointer(difference.getLhs(), negated, type);
  }
  return cast<LLVM::PtrToIntOp>(op).getArg();
}

Value PointerBuilder::getPointer(Value address, Type type) {
  unsigned space = cast<LLVM::LLVMPointerType>(type).getAddressSpace();
  // A 32-bit address is often widened to 64 bits and truncated again.
  while (analysis.isAddress(address, space) &&
         isa_and_nonnull<LLVM::ZExtOp, LLVM::TruncOp>(address.getDefiningOp()))
    address = address.getDefiningOp()->getOperand(0);
  Value &pointer = pointers[{address, type}];
  if (!pointer)
    pointer = createPointer(address, type);
  return pointer;
}

/// Passes `pointer` along every edge that passes `address`.
void PointerBuilder::connect(BlockArgument pointer, BlockArgument address) {
  for (BlockOperand &edge : address.getOwner()->getUses()) {
    SuccessorOperands passed =
        cast<BranchOpInterface>(edge.getOwner())
            .getSuccessorOperands(edge.getOperandNumber());
    passed.append(
        getPointer(passed[address.getArgNumber()], pointer.getType()));
  }
}

void PointerBuilder::rebuild(LLVM::IntToPtrOp op) {
  Type type = op.getType();
  op.replaceAllUsesWith(getPointer(op.getArg(), type));
  op.erase();
  while (!operands.empty() || !arguments.empty()) {
    if (!operands.empty()) {
      OpOperand *operand = operands.pop_back_val();
      operand->set(getPointer(operand->get(), type));
      continue;
    }
    // In the order of creation, which is that of the blocks' arguments.
    auto [pointer, address] = arguments.front();
    arguments.pop_front();
    connect(pointer, address);
  }
}

/// Whether `op` casts one integer that is as wide as its pointer.
static bool isPlainCast(LLVM::IntToPtrOp op) {
  return isa<LLVM::LLVMPointerType>(op.getType()) &&
         op.getArg().getType().isInteger(
             isSharedOrLocal(getAddressSpace(op)) ? 32 : 64);
}

namespace {
struct RebuildPointersPass
    : ptx::impl::RebuildPointersPassBase<RebuildPointersPass> {
  void runOnOperation() override {
    AddressAnalysis analysis(getOperation());
    SmallVector<LLVM::IntToPtrOp> casts;
    getOperation().walk([&](LLVM::IntToPtrOp op) {
      if (isPlainCast(op))
        casts.push_back(op);
    });
    PointerBuilder builder(analysis, &getContext());
    for (LLVM::IntToPtrOp op : casts)
      builder.rebuild(op);
  }
};
} // namespace
