//===- Flavor.h - What differs between SPIR-V clients -----------*- C++ -*-===//

#ifndef PTX_CONVERSION_CORETOSPIRV_FLAVOR_H
#define PTX_CONVERSION_CORETOSPIRV_FLAVOR_H

#include "PTX/Dialect/SIMT/IR/ArgumentBlock.h"
#include "PTX/Dialect/SIMT/IR/TargetDescription.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::simt {

/// Builds a `spirv.module`. The patterns are written against this interface,
/// and each client API implements it. So that functions convert in parallel,
/// each has a flavour and a module of its own, and these are merged afterwards.
class Flavor {
public:
  virtual ~Flavor();

  spirv::ModuleOp getModule() const { return module; }
  const TargetDescription &getTarget() const { return target; }

  /// What the patterns may use.
  spirv::TargetEnvAttr getTargetEnv() const;
  /// Notes something that they have used.
  void require(spirv::Capability capability) {
    capabilities.insert(capability);
  }
  void require(spirv::Extension extension) { extensions.insert(extension); }

  /// Moves the body of `source` into a new function, to be converted next.
  spirv::FuncOp beginFunction(func::FuncOp source);
  /// Completes that function; a kernel gets its entry point.
  void endFunction();
  /// Moves the contents and requirements of another flavour's module here.
  void merge(Flavor &other);
  /// Records what the module requires, and hands it over.
  spirv::ModuleOp takeModule();

  /// Declares a variable of the current function.
  Value createVariable(Location loc, Type type);
  Value loadBuiltIn(ImplicitLocOpBuilder &builder, spirv::BuiltIn builtIn,
                    Type type);
  /// One component of a built-in vector, as an `i32`.
  Value loadBuiltIn(ImplicitLocOpBuilder &builder, spirv::BuiltIn builtIn,
                    int component);

  /// The 32-bit word at `offset` of the argument block.
  virtual Value loadArgumentWord(ImplicitLocOpBuilder &builder,
                                 uint32_t offset) = 0;
  /// A pointer to the `type` at `address`, or null if `space` cannot be reached
  /// that way.
  virtual Value getPointer(ImplicitLocOpBuilder &builder, Space space,
                           Value address, Type type) = 0;
  /// The size of the kernel's shared or local memory.
  uint64_t getMemorySize(Space space) const;

  /// The flags that let other threads see an access, after a fence.
  virtual spirv::MemoryAccess getSharingAccess() const = 0;
  /// Those of an atomic that stands for a relaxed load or store. They order
  /// nothing, but are not `None`: `serializeSPIRV` knows such an atomic by
  /// that.
  virtual spirv::MemorySemantics getAccessSemantics() const = 0;
  virtual spirv::MemorySemantics getFenceSemantics(Order order) const = 0;
  virtual spirv::Scope getScope(Scope scope) const = 0;
  /// Keeps the driver from fusing or reordering the float operation `op`.
  virtual void forbidContraction(Operation *op) const = 0;

  /// The client's form of a `math` op, of `minnumf`, `maxnumf` or of a wide
  /// multiplication; nothing if it has none.
  virtual SmallVector<Value, 2> buildMath(ImplicitLocOpBuilder &builder,
                                          Operation *op,
                                          ValueRange operands) = 0;

protected:
  Flavor(Location loc, const TargetDescription &target,
         spirv::AddressingModel addressing, spirv::MemoryModel memory,
         spirv::Version version, ArrayRef<spirv::Capability> baseCapabilities);

  /// Prepares the current function, a kernel, for the patterns.
  virtual void beginKernel() = 0;
  /// Adds the entry point and its execution modes.
  virtual void endKernel(ImplicitLocOpBuilder &builder) = 0;
  virtual unsigned getBuiltInWidth() const = 0;

  /// The address of the current kernel's variable called `name`, which the
  /// first call declares, with the attributes `decorations`.
  Value getGlobal(ImplicitLocOpBuilder &builder, const Twine &name, Type type,
                  spirv::StorageClass storage,
                  ArrayRef<NamedAttribute> decorations = {});
  void addEntryPoint(ImplicitLocOpBuilder &builder,
                     spirv::ExecutionModel model);
  /// Whether the current function, as converted, holds an op that `test` takes.
  bool anyOp(function_ref<bool(Operation *)> test);

  spirv::ModuleOp module;
  TargetDescription target;
  spirv::FuncOp function;
  /// The source of `function`, with its attributes, if that is a kernel.
  func::FuncOp kernel;

private:
  spirv::Version version;
  llvm::SetVector<spirv::Capability> capabilities;
  llvm::SetVector<spirv::Extension> extensions;
  llvm::StringMap<spirv::GlobalVariableOp> globals;
  SmallVector<Attribute> interface;
  DenseSet<StringAttr> mergedSymbols;
};

std::unique_ptr<Flavor> createOpenCLFlavor(Location loc,
                                           const TargetDescription &target);
std::unique_ptr<Flavor> createVulkanFlavor(Location loc,
                                           const TargetDescription &target);

/// An integer constant.
Value createInteger(ImplicitLocOpBuilder &builder, Type type, int64_t value);
inline Value createI32(ImplicitLocOpBuilder &builder, int64_t value) {
  return createInteger(builder, builder.getI32Type(), value);
}

/// Truncates or zero-extends an integer.
Value resizeInteger(ImplicitLocOpBuilder &builder, Value value, Type type);

/// The low and high halves of a product, by way of a type twice as wide.
SmallVector<Value, 2> multiplyWidened(ImplicitLocOpBuilder &builder,
                                      ValueRange operands, bool isSigned);

} // namespace mlir::simt

#endif // PTX_CONVERSION_CORETOSPIRV_FLAVOR_H
