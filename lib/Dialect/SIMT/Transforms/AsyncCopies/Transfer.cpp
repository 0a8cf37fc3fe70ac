//===- Transfer.cpp - A batch of copies in flight -------------------------===//

#include "Transfer.h"

#include "PTX/Dialect/SIMT/Analysis/Addresses.h"
#include "PTX/Dialect/SIMT/IR/Attributes.h"
#include "PTX/Support/KnownBits.h"
#include "Utils/PassDetail.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::simt;

/// The most ops that are worth repeating for one destination.
constexpr unsigned kMaxAddressOps = 12;

static Type getDataType(AsyncCopyOp copy) {
  Type word = copy.getValid().getType();
  return copy.getBytes() == 4 ? word
                              : VectorType::get(copy.getBytes() / 4, word);
}

/// Finds the arithmetic in `block` that gives `value` from values outside it.
static bool findArithmetic(Value value, Block *block,
                           SmallVectorImpl<Operation *> &ops, unsigned depth) {
  Operation *op = value.getDefiningOp();
  if (!op || op->getBlock() != block || matchPattern(op, m_Constant()) ||
      llvm::is_contained(ops, op))
    return true;
  if (!isa_and_present<arith::ArithDialect>(op->getDialect()) || !isPure(op) ||
      depth + ops.size() >= kMaxAddressOps)
    return false;
  for (Value operand : op->getOperands())
    if (!findArithmetic(operand, block, ops, depth + 1))
      return false;
  ops.push_back(op);
  return true;
}

/// The address arithmetic to repeat at the store. Values from outside the block
/// tend to stay in registers anyway, whereas each saved destination would take
/// one more.
static SmallVector<Operation *, 4> chooseAddressOps(AsyncCopyOp copy) {
  SmallVector<Operation *, 4> ops;
  Value address = copy.getDestination();
  if (findArithmetic(address, copy->getBlock(), ops, /*depth=*/0))
    return ops;
  if (splitConstantOffset(address).first != address)
    return {address.getDefiningOp()};
  return {};
}

Transfer::Transfer(CodeBuilder &builder, ArrayRef<AsyncCopyOp> copies)
    : builder(builder), isPending(builder.createVariable(builder.flag(false))),
      unread(builder.createVariable(builder.getI32Type())), inputs(builder) {
  for (AsyncCopyOp copy : copies) {
    Entry entry = {builder.createVariable(getDataType(copy)),
                   chooseAddressOps(copy), copy.getDestination()};
    entry.mayBeEmpty =
        isAllOrNothing(copy) &&
        getConstantIntValue(copy.getValid()) != int64_t{copy.getBytes()};
    entries.push_back(std::move(entry));
  }
  // Save them after the copy, since the previous iteration's copy may be
  // completed just before it, with the old values.
  for (auto [copy, entry] : llvm::zip_equal(copies, entries)) {
    builder.setInsertionPointAfter(copy);
    if (entry.addressOps.empty())
      inputs.keep(entry.address);
    for (Operation *op : entry.addressOps)
      for (Value operand : op->getOperands())
        if (!llvm::is_contained(entry.addressOps, operand.getDefiningOp()))
          inputs.keep(operand);
  }
}

static Value loadSource(CodeBuilder &builder, Type type, Value address) {
  auto load = LoadOp::create(builder, type, Space::Global, address);
  kAsynchronousAttr.addTo(load);
  return load;
}

/// The data of a copy that reads less than its size. The source may end there.
static Value loadFirstBytes(CodeBuilder &builder, AsyncCopyOp copy) {
  unsigned step = ptx::isKnownMultiple(copy.getValid(), 4) ? 4 : 1;
  Int valid = builder.wrap(copy.getValid());
  SmallVector<CodeBuilder::Variable, 4> words;
  while (4 * words.size() < copy.getBytes())
    words.push_back(builder.createVariable(builder.word(0)));
  CodeBuilder::Variable next = builder.createVariable(builder.word(0));
  auto loadPiece = [&]() -> Value {
    Int offset = next.get();
    Value piece = loadSource(builder, builder.getIntegerType(8 * step),
                             builder.wrap(copy.getSource()) + offset.zext(64));
    Int bits = builder.wrap(piece).zext(32) << ((offset & 3) << 3);
    for (auto [index, word] : llvm::enumerate(words)) {
      Int isHere = offset.lshr(2).eq(static_cast<int64_t>(index));
      Int placed = select(isHere, bits, 0);
      word.set(word.get() | placed);
    }
    next.set(offset + step);
    return next.get().ult(valid);
  };
  builder.ifThen(valid.ne(0), [&] { builder.doWhile(loadPiece); });
  return builder.pack(
      getDataType(copy),
      llvm::map_to_vector(words, std::mem_fn(&CodeBuilder::Variable::load)));
}

void Transfer::start(unsigned index, AsyncCopyOp copy) {
  const Entry &entry = entries[index];
  auto load = [&] {
    entry.data.set(loadSource(builder, getDataType(copy), copy.getSource()));
  };
  if (index == 0) {
    isPending.set(1);
    unread.set(int64_t{0});
  }
  Int valid = builder.wrap(copy.getValid());
  if (!isAllOrNothing(copy))
    return builder.ifThen(
        valid.ult(copy.getBytes()),
        [&] { entry.data.set(loadFirstBytes(builder, copy)); }, load);
  if (!entry.mayBeEmpty)
    return load();
  Int readsAny = valid.ne(0);
  unread.set(unread.get() |
             select(readsAny, builder.word(0), int64_t{1} << index));
  builder.ifThen(readsAny, load);
}

void Transfer::store() {
  IRMapping copies = inputs.recall();
  SmallVector<Value> addresses;
  for (const Entry &entry : entries) {
    for (Operation *op : entry.addressOps)
      builder.clone(*op, copies);
    addresses.push_back(copies.lookup(entry.address));
    builder.store(Space::Shared, addresses.back(), entry.data.load());
  }

  // Copies that read nothing are rare, so their zeros are stored afterwards,
  // behind one branch.
  if (llvm::none_of(entries, std::mem_fn(&Entry::mayBeEmpty)))
    return;
  Int bits = unread.get();
  builder.ifThen(bits.ne(0), [&] {
    for (size_t index : llvm::seq(entries.size())) {
      if (!entries[index].mayBeEmpty)
        continue;
      builder.ifThen((bits & (int64_t{1} << index)).ne(0), [&] {
        TypedAttr zero = builder.getZeroAttr(getType(entries[index].data));
        builder.store(Space::Shared, addresses[index],
                      arith::ConstantOp::create(builder, zero));
      });
    }
  });
}

void Transfer::complete() {
  builder.ifThen(isPending.load(), [&] { store(); });
  isPending.set(int64_t{0});
  inputs.forget();
  forget(builder, unread);
  for (const Entry &entry : entries)
    forget(builder, entry.data);
}
