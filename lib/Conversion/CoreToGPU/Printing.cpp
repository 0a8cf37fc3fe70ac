//===- Printing.cpp - Messages become gpu.printf --------------------------===//

#include "Lowering.h"
#include "PTX/Dialect/SIMT/IR/StatusBuffer.h"
#include "PTX/Support/IntExpr.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::ptx;

/// The initial value of the variable that starts at `address`, as a C string.
static std::optional<std::string> getString(Value address,
                                            const SymbolTable &symbols) {
  if (auto cast = address.getDefiningOp<simt::ToGenericOp>())
    address = cast.getAddress();
  auto start = address.getDefiningOp<simt::AddressOfOp>();
  auto reference =
      start ? start.getVariable().getDefiningOp<memref::GetGlobalOp>()
            : nullptr;
  if (!reference)
    return std::nullopt;
  auto bytes = dyn_cast_if_present<DenseIntElementsAttr>(
      symbols.lookup<memref::GlobalOp>(reference.getName())
          .getInitialValueAttr());
  if (!bytes)
    return std::nullopt;
  auto values = bytes.getValues<uint8_t>();
  return std::string(values.begin(), llvm::find(values, 0));
}

/// The types of the arguments that `format` takes. A string is not among those
/// that `gpu.printf` has.
static FailureOr<SmallVector<Type>> getArgumentTypes(StringRef format,
                                                     Builder &builder) {
  namespace status = simt::status;
  SmallVector<Type> types;
  bool isInside = false, isModified = false;
  for (char character : format) {
    bool isInteger = status::kIntegerConversions.contains(character);
    bool isWide = status::kWideConversions.contains(character);
    if (!isInside || character == '%') {
      isInside ^= character == '%';
      isModified = false;
      continue;
    }
    if (character == 's')
      return failure();
    if (isInteger || character == '*')
      types.push_back(builder.getIntegerType(isModified ? 64 : 32));
    else if (character == 'p' || character == 'n')
      types.push_back(builder.getI64Type());
    else if (isWide)
      types.push_back(builder.getF64Type());
    isModified |= status::kWideModifiers.contains(character);
    isInside = !isInteger && !isWide;
  }
  return types;
}

static LogicalResult lower(simt::PrintOp op, const SymbolTable &symbols) {
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  std::optional<std::string> format = getString(op.getFormat(), symbols);
  if (!format)
    return emitError(op.getLoc(), "the gpu dialect can only print with a "
                                  "format that is a string literal");
  FailureOr<SmallVector<Type>> types = getArgumentTypes(*format, builder);
  if (failed(types))
    return emitError(op.getLoc(), "the gpu dialect cannot print with '%s'");

  SmallVector<Value> arguments;
  uint64_t offset = 0;
  for (Type type : *types) {
    offset = llvm::alignTo(offset, simt::getSizeInBytes(type));
    arguments.push_back(simt::LoadOp::create(
        builder, type, simt::Space::Generic,
        Int(builder, op.getArguments()) + static_cast<int64_t>(offset)));
    offset += simt::getSizeInBytes(type);
  }
  gpu::PrintfOp::create(builder, *format, arguments);
  op.replaceAllUsesWith(
      Int(builder, 32, static_cast<int64_t>(arguments.size())).getValue());
  op.erase();
  return success();
}

LogicalResult to_gpu::lowerPrinting(ModuleOp module) {
  SymbolTable symbols(module);
  WalkResult walk = module.walk(
      [&](simt::PrintOp op) -> WalkResult { return lower(op, symbols); });
  return failure(walk.wasInterrupted());
}
