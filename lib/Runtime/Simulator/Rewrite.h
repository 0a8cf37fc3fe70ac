//===- Rewrite.h - From AMDGPU's IR to the host's ---------------*- C++ -*-===//
//
// The rewritten code keeps the GPU's addresses, and asks for a host pointer at
// each access. Everything whose meaning depends on the data layout becomes
// integer arithmetic, so that the module can then take the host's layout.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_RUNTIME_SIMULATOR_REWRITE_H
#define PTX_RUNTIME_SIMULATOR_REWRITE_H

#include "Executable.h"
#include "Services.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace mlir::ptx::sim {

// Not those of MLIR, which the enclosing namespace would offer first.
using llvm::Type;
using llvm::Value;

/// The distance between the addresses of functions.
constexpr uint64_t kFunctionSpacing = 256;

/// An `IRBuilder` that can call the services.
class ServiceBuilder : public llvm::IRBuilder<> {
public:
  explicit ServiceBuilder(llvm::Instruction *before)
      : llvm::IRBuilder<>(before) {}

  /// Each argument is a number, or an integer or pointer of any width.
  template <typename Result, typename... Parameters, typename... Arguments>
  llvm::Value *call(Result (*service)(Parameters...), Arguments... arguments) {
    auto *type = llvm::FunctionType::get(getHostType<Result>(),
                                         {getHostType<Parameters>()...}, false);
    llvm::Value *callee = CreateIntToPtr(
        getInt64(reinterpret_cast<uintptr_t>(service)), getPtrTy());
    llvm::CallInst *result = CreateCall(
        type, callee, {toInteger(arguments, getHostType<Parameters>())...});
    result->setMetadata(kServiceTag, llvm::MDNode::get(Context, {}));
    return result;
  }

  static bool isServiceCall(const llvm::Value *value) {
    const auto *call = llvm::dyn_cast<llvm::CallInst>(value);
    return call && call->getMetadata(kServiceTag);
  }

  /// The register `name`, as an integer or a pointer.
  llvm::Value *readRegister(Register name, llvm::Type *type) {
    return fromInteger(call(services::readRegister, name), type);
  }

  /// The bits of a value of up to 64 bits, or the address of a pointer.
  llvm::Value *toInteger(llvm::Value *value, llvm::Type *type);
  llvm::Value *toInteger(uint64_t number, llvm::Type *type) {
    return llvm::ConstantInt::get(type, number);
  }
  llvm::Value *fromInteger(llvm::Value *integer, llvm::Type *type);

  /// The host's pointer to the `bytes` bytes at the GPU's `pointer`.
  llvm::Value *translate(llvm::Value *pointer, llvm::Value *bytes,
                         bool isWrite) {
    return call(services::translate,
                pointer->getType()->getPointerAddressSpace(), pointer, bytes,
                isWrite);
  }

private:
  static constexpr llvm::StringLiteral kServiceTag = "service";

  template <typename T>
  llvm::Type *getHostType() {
    if constexpr (std::is_void_v<T>)
      return getVoidTy();
    else if constexpr (std::is_pointer_v<T>)
      return getPtrTy();
    else
      return getIntNTy(8 * sizeof(T));
  }
};

/// Stands for `type` in an indirect call.
inline uint64_t getTypeId(llvm::FunctionType *type) {
  return reinterpret_cast<uintptr_t>(type);
}

/// Says that the simulator cannot run `value`.
llvm::Error refuse(const llvm::Value &value);

/// Gives variables and functions their addresses, and makes each kernel a host
/// function that loads its own arguments. Completes `symbols`, which comes with
/// the kernels' metadata.
llvm::Error rewriteSymbols(llvm::Module &module, Symbols &symbols,
                           GlobalMemory &memory);

/// The point of each call that lanes make together.
using Points = llvm::DenseMap<const llvm::Instruction *, uint32_t>;

/// Numbers the points of `function` from `next` on, and makes lanes converge at
/// those that are not calls.
Points markPoints(llvm::Function &function, uint32_t &next);

/// What replaces `call`; null unless it is a matrix product that we know.
llvm::Value *rewriteMatrixProduct(llvm::CallInst &call, uint32_t point);

llvm::Error rewriteCalls(llvm::Function &function, const Points &points);
llvm::Error rewriteMemory(llvm::Function &function);

} // namespace mlir::ptx::sim

#endif // PTX_RUNTIME_SIMULATOR_REWRITE_H
