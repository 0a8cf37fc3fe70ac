//===- Arguments.cpp - Parameters become arguments ------------------------===//
//
// A load from a constant address takes its bits from one argument. For any
// other use of the `param` space, the arguments are copied to a local variable.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "PTX/Dialect/SIMT/IR/Attributes.h"
#include "PTX/Support/IntExpr.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::ptx;
using simt::ParameterAttr;
using simt::Space;

Type to_gpu::getAggregateType(MLIRContext *context, uint64_t size,
                              uint64_t alignment) {
  uint64_t word = llvm::MinAlign(size | alignment, sizeof(uint64_t));
  return LLVM::LLVMArrayType::get(IntegerType::get(context, 8 * word),
                                  size / word);
}

/// The size of an argument of `type`, or nothing if it cannot be one.
static std::optional<uint64_t> getSize(Type type) {
  auto array = dyn_cast<LLVM::LLVMArrayType>(type);
  Type word = array ? array.getElementType() : type;
  if (!getElementTypeOrSelf(word).isIntOrFloat())
    return std::nullopt;
  return simt::getSizeInBytes(word) * (array ? array.getNumElements() : 1);
}

namespace {
class ArgumentReceiver {
public:
  explicit ArgumentReceiver(func::FuncOp kernel)
      : kernel(kernel), launch(simt::getKernelAttr(kernel)),
        parameters(launch.getParameters().getAsRange<ParameterAttr>()),
        builder(kernel.getLoc(), kernel.getContext()) {}

  LogicalResult run();

private:
  LogicalResult addArguments();
  Value readArgument(simt::LoadOp load);
  Int getCopy();
  Int getOffsetInCopy(Value generic);
  Value lower(simt::LoadOp load);
  Value lower(simt::ToGenericOp cast);
  Value lower(simt::FromGenericOp cast);
  Value lower(simt::IsSpaceOp test);

  func::FuncOp kernel;
  simt::KernelAttr launch;
  SmallVector<ParameterAttr> parameters;
  ImplicitLocOpBuilder builder;
  /// The local address of the copy, once there is one.
  Value copy;
  bool exposesCopy = false;
};
} // namespace

LogicalResult ArgumentReceiver::addArguments() {
  auto noted = simt::kParameterTypesAttr.get(kernel);
  for (auto [index, parameter] : llvm::enumerate(parameters)) {
    auto type = noted && index < noted.size() ? dyn_cast<TypeAttr>(noted[index])
                                              : nullptr;
    if (!type || getSize(type.getValue()) != parameter.getSize())
      return emitError(kernel.getLoc())
             << "parameter " << index << " has no type of its size; run "
             << "--ptx-prepare-for-gpu before --ptx-to-core";
    kernel.front().addArgument(type.getValue(), kernel.getLoc());
  }
  kernel.setType(
      builder.getFunctionType(kernel.front().getArgumentTypes(), {}));
  return success();
}

/// The value of `load`, if that is some words of an argument or part of one.
Value ArgumentReceiver::readArgument(simt::LoadOp load) {
  APInt address;
  if (!matchPattern(load.getAddress(), m_ConstantInt(&address)))
    return nullptr;
  const auto *after = llvm::partition_point(
      parameters, [&](ParameterAttr p) { return address.uge(p.getOffset()); });
  if (after == parameters.begin())
    return nullptr;
  ParameterAttr parameter = after[-1];
  Value argument = kernel.getArgument(after - parameters.begin() - 1);
  auto array = dyn_cast<LLVM::LLVMArrayType>(argument.getType());
  uint64_t word = array ? simt::getSizeInBytes(array.getElementType())
                        : parameter.getSize();
  uint64_t start = address.getZExtValue() - parameter.getOffset();
  uint64_t size = simt::getSizeInBytes(load.getType());
  if (start + size > parameter.getSize() || start % std::min(size, word) != 0)
    return nullptr;

  SmallVector<Value> words;
  for (uint64_t index = start / word; index * word < start + size; ++index)
    words.push_back(array ? LLVM::ExtractValueOp::create(
                                builder, argument, static_cast<int64_t>(index))
                          : argument);
  Value bits = words.front();
  if (words.size() > 1) {
    bits = vector::FromElementsOp::create(
        builder,
        VectorType::get(static_cast<int64_t>(words.size()), bits.getType()),
        words);
  } else if (size < word) {
    Int whole(builder, builder.createOrFold<LLVM::BitcastOp>(
                           builder.getIntegerType(8 * word), bits));
    bits = whole.lshr(static_cast<int64_t>(8 * (start % word))).trunc(8 * size);
  }
  return builder.createOrFold<LLVM::BitcastOp>(load.getType(), bits);
}

Int ArgumentReceiver::getCopy() {
  if (copy)
    return {builder, copy};
  auto atStart =
      ImplicitLocOpBuilder::atBlockBegin(kernel.getLoc(), &kernel.front());
  // No access is wider than this.
  uint32_t alignment = 16;
  for (ParameterAttr parameter : parameters)
    alignment = std::max(alignment, parameter.getAlignment());
  Value variable = memref::AllocaOp::create(
      atStart,
      simt::getVariableType(kernel.getContext(), Space::Local,
                            launch.getParameterBytes()),
      atStart.getI64IntegerAttr(alignment));
  copy = simt::AddressOfOp::create(atStart, atStart.getI32Type(), variable);
  for (auto [parameter, argument] :
       llvm::zip_equal(parameters, kernel.getArguments())) {
    Value pointer = to_llvm::castToPointer(
        atStart, Space::Local, Int(atStart, copy) + parameter.getOffset());
    LLVM::StoreOp::create(atStart, argument, pointer, parameter.getAlignment());
  }
  return {builder, copy};
}

Int ArgumentReceiver::getOffsetInCopy(Value generic) {
  Value start = simt::ToGenericOp::create(builder, Space::Local, getCopy());
  return Int(builder, generic) - Int(builder, start);
}

Value ArgumentReceiver::lower(simt::LoadOp load) {
  if (Value value = readArgument(load))
    return value;
  return simt::LoadOp::create(builder, load.getType(), Space::Local,
                              getCopy() + Int(builder, load.getAddress()));
}

Value ArgumentReceiver::lower(simt::ToGenericOp cast) {
  exposesCopy = true;
  return simt::ToGenericOp::create(builder, Space::Local,
                                   getCopy() + Int(builder, cast.getAddress()));
}

Value ArgumentReceiver::lower(simt::FromGenericOp cast) {
  return getOffsetInCopy(cast.getGeneric()).trunc(32);
}

/// In PTX the parameters lie inside the global window, not the local one.
Value ArgumentReceiver::lower(simt::IsSpaceOp test) {
  Int isParameter =
      getOffsetInCopy(test.getGeneric()).ult(launch.getParameterBytes());
  if (test.getSpace() == Space::Param)
    return isParameter;
  Int isInSpace(builder, builder.clone(*test)->getResult(0));
  return test.getSpace() == Space::Global ? isInSpace | isParameter
                                          : isInSpace & ~isParameter;
}

LogicalResult ArgumentReceiver::run() {
  if (failed(addArguments()))
    return failure();
  auto replace = [&](auto op) {
    builder.setLoc(op.getLoc());
    builder.setInsertionPoint(op);
    op.replaceAllUsesWith(lower(op));
    op.erase();
  };
  SmallVector<simt::IsSpaceOp> windowTests;
  kernel.walk([&](Operation *op) {
    auto test = dyn_cast<simt::IsSpaceOp>(op);
    if (test &&
        llvm::is_contained({Space::Global, Space::Local}, test.getSpace()))
      return windowTests.push_back(test);
    llvm::TypeSwitch<Operation *>(op)
        .Case<simt::LoadOp, simt::ToGenericOp, simt::FromGenericOp,
              simt::IsSpaceOp>([&](auto user) {
          if (user.getSpace() == Space::Param)
            replace(user);
        });
  });
  if (exposesCopy)
    llvm::for_each(windowTests, replace);
  return success();
}

LogicalResult to_gpu::receiveArguments(func::FuncOp kernel) {
  return ArgumentReceiver(kernel).run();
}
