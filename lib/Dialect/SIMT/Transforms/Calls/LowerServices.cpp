//===- LowerServices.cpp - Traps, assertions and printing -----------------===//

#include "PTX/Dialect/SIMT/IR/StatusBuffer.h"
#include "Utils/Faults.h"
#include "Utils/PassDetail.h"

namespace mlir::simt {
#define GEN_PASS_DEF_LOWERSERVICESPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

static Int isOneOf(const Int &character, StringRef choices) {
  Int found(character.getBuilder(), 1, 0);
  for (char choice : choices)
    found = found | character.eq(choice);
  return found;
}

namespace {
/// Appends a message to the log. The device must follow the format, as nothing
/// else says how long the arguments are or which of them are strings. It does
/// so twice: to measure the message, and to copy it once it has room.
class MessageWriter {
public:
  MessageWriter(CodeBuilder &builder, PrintOp op)
      : builder(builder), op(op), buffer(getStatus(builder)),
        isCopying(builder.createVariable(builder.flag(false))),
        cursor(builder.createVariable(builder.word(0))),
        numArguments(builder.createVariable(builder.word(-1))) {}

  Value emit();

private:
  using Variable = CodeBuilder::Variable;

  void append(const Int &byte);
  void appendArgument(const Variable &next, const Int &size,
                      const Int &isString);
  void appendMessage();
  Int reserve();

  CodeBuilder &builder;
  PrintOp op;
  Int buffer;
  Variable isCopying;
  /// The offset in the log, which starts at zero while measuring.
  Variable cursor;
  Variable numArguments;
};

struct LowerServicesPass
    : CoreFormPass<simt::impl::LowerServicesPassBase<LowerServicesPass>> {
  LogicalResult transform() override;
};
} // namespace

void MessageWriter::append(const Int &byte) {
  Int offset = cursor.get();
  builder.ifThen(isCopying.get(), [&] {
    builder.store(Space::Global, buffer + (offset + status::kLog).zext(64),
                  byte);
  });
  cursor.set(offset + 1);
}

/// A string is preceded by a byte that says whether it is there.
void MessageWriter::appendArgument(const Variable &next, const Int &size,
                                   const Int &isString) {
  Int address = (next.get() + size - 1) & -size;
  Int end = address + size;
  next.set(end);
  numArguments.set(numArguments.get() + 1);

  Variable source = builder.createVariable(address);
  builder.ifThen(isString, [&] {
    Int string = builder.load(Space::Generic, address, 64);
    source.set(string);
    append(string.ne(0).zext(8));
  });
  Int isPresent = source.get().ne(0);
  builder.ifThen(isPresent | ~isString, [&] {
    builder.doWhile([&]() -> Value {
      Int current = source.get();
      Int byte = builder.load(Space::Generic, current, 8);
      append(byte);
      Int following = current + 1;
      source.set(following);
      Int isInsideString = byte.ne(0);
      return select(isString, isInsideString, following.ne(end));
    });
  });
}

void MessageWriter::appendMessage() {
  Variable format = builder.createVariable(builder.wrap(op.getFormat()));
  Variable argument = builder.createVariable(builder.wrap(op.getArguments()));
  Variable isInConversion = builder.createVariable(builder.flag(false));
  Variable hasWideModifier = builder.createVariable(builder.flag(false));
  numArguments.set(0);

  builder.doWhile([&]() -> Value {
    Int address = format.get();
    format.set(address + 1);
    Int byte = builder.load(Space::Generic, address, 8);
    append(byte);

    Int character = byte.zext(32);
    Int isInside = isInConversion.get();
    Int isString = character.eq('s');
    Int isInteger = isOneOf(character, status::kIntegerConversions);
    Int isWide = isOneOf(character, status::kWideConversions) | isString;
    Int isConversion = isInteger | isWide;
    Int isModified = hasWideModifier.get();
    builder.ifThen(isInside & (isConversion | character.eq('*')), [&] {
      Int size = select(isWide | (isInteger & isModified), 8, 4).zext(64);
      appendArgument(argument, size, isString);
    });

    Int staysInside = isInside & ~isConversion;
    isInConversion.set(staysInside ^ character.eq('%'));
    Int isModifier = isOneOf(character, status::kWideModifiers);
    hasWideModifier.set(staysInside & (isModified | isModifier));
    return character.ne(0);
  });
}

/// Moves the cursor to room for the measured message, and says if there is any.
Int MessageWriter::reserve() {
  Int size = cursor.get();
  Int capacity = builder.load(Space::Global, buffer + status::kLogCapacity);
  Int logSize = buffer + status::kLogSize;
  // Once the log is full its size stays put, so that it cannot wrap around.
  Int isFull =
      builder.load(Space::Global, logSize, 32, Scope::Device).ugt(capacity);
  Int start = builder.fetchAndUpdate(AtomicKind::Add, Space::Global, logSize,
                                     select(isFull, 0, size), Scope::Device);
  cursor.set(start);
  return ~(start + size).ugt(capacity);
}

Value MessageWriter::emit() {
  builder.ifThen(builder.wrap(op.getFormat()).ne(0), [&] {
    builder.doWhile([&]() -> Value {
      appendMessage();
      builder.ifThen(
          isCopying.get(), [&] { isCopying.set(0); },
          [&] { isCopying.set(reserve()); });
      return isCopying.get();
    });
  });
  return numArguments.get();
}

LogicalResult LowerServicesPass::transform() {
  func::FuncOp function = getOperation();
  if (!hasStatusBuffer(function))
    return unchanged();
  CodeBuilder builder(function);
  for (Operation *op :
       collectBackwards<TrapOp, AssertFailOp, PrintOp>(function))
    builder.expand(op, [&]() -> SmallVector<Value> {
      if (auto print = dyn_cast<PrintOp>(op))
        return {MessageWriter(builder, print).emit()};
      if (auto trap = dyn_cast<TrapOp>(op))
        recordFault(builder, trap.getFault());
      else
        recordFault(builder, Fault::Assertion, cast<AssertFailOp>(op));
      ExitOp::create(builder);
      return {};
    });
  return success();
}
