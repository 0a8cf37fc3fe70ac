//===- Transfer.cpp - A batch of copies in flight -------------------------===//

#include "Transfer.h"

#include "PTX/Dialect/SIMT/Analysis/Addresses.h"
#include "PTX/Dialect/SIMT/IR/Attributes.h"
#include "Utils/PassDetail.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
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
                   chooseAddressOps(copy), copy.getDestination(), std::nullopt};
    if (!isAllOrNothing(copy))
      entry.size = builder.createVariable(builder.getI32Type());
    else
      entry.mayBeEmpty =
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

/// The source is aligned, so if any of it can be read, all of it can.
void Transfer::start(unsigned index, AsyncCopyOp copy) {
  const Entry &entry = entries[index];
  auto load = [&] {
    auto op = LoadOp::create(builder, getDataType(copy), Space::Global,
                             copy.getSource());
    kAsynchronousAttr.addTo(op);
    entry.data.set(op);
  };
  if (index == 0) {
    isPending.set(1);
    unread.set(int64_t{0});
  }
  if (!entry.size && !entry.mayBeEmpty)
    return load();
  Int readsAny = builder.wrap(copy.getValid()).ne(0);
  if (entry.size)
    entry.size->set(copy.getValid());
  else
    unread.set(unread.get() |
               select(readsAny, builder.word(0), int64_t{1} << index));
  builder.ifThen(readsAny, load);
}

/// Zeroes all but the first `size` bytes of the words in `data`, which is
/// poison if there are none.
static Value keepFirstBytes(CodeBuilder &builder, Value data, const Int &size) {
  auto mask = [&](Value word, int64_t index) -> Value {
    Int left = size - 4 * index;
    Int partial = ~(size.like(-1) << ((left & 3) << 3));
    Int kept = builder.wrap(word) & select(left.ult(4), partial, -1);
    return select(size.ult(4 * index + 1), size.like(0), kept);
  };
  auto type = dyn_cast<VectorType>(data.getType());
  if (!type)
    return mask(data, 0);
  SmallVector<Value, 4> words;
  for (int64_t index : llvm::seq(type.getNumElements()))
    words.push_back(
        mask(vector::ExtractOp::create(builder, data, index), index));
  return vector::FromElementsOp::create(builder, type, words);
}

void Transfer::store() {
  IRMapping copies = inputs.recall();
  SmallVector<Value> addresses;
  for (const Entry &entry : entries) {
    for (Operation *op : entry.addressOps)
      builder.clone(*op, copies);
    addresses.push_back(copies.lookup(entry.address));
    Value data = entry.data.load();
    if (entry.size)
      data = keepFirstBytes(builder, data, entry.size->get());
    builder.store(Space::Shared, addresses.back(), data);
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
  for (const Entry &entry : entries) {
    forget(builder, entry.data);
    if (entry.size)
      forget(builder, *entry.size);
  }
}
