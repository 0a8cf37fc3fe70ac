//===- RewriteSymbols.cpp - Variables, kernels and functions --------------===//
//
// This is the loader's part: every symbol gets an address, and the module is
// left with no variable, no alias and no constant expression that names one.
//
//===----------------------------------------------------------------------===//

#include "Rewrite.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace mlir::ptx;
using namespace mlir::ptx::sim;

namespace {
class Loader {
public:
  Loader(Module &module, Symbols &symbols, GlobalMemory &memory)
      : module(module), layout(module.getDataLayout()), symbols(symbols),
        memory(memory) {}

  Error run();

private:
  Error placeVariables();
  void placeFunctions();
  std::optional<uint64_t> evaluateAddress(const Constant *pointer) const;
  Error initialize(uint8_t *bytes, const Constant *value) const;
  void placeSharedVariables();
  void replaceGlobals();
  Error rewriteKernel(Function &function);

  Module &module;
  const DataLayout &layout;
  Symbols &symbols;
  GlobalMemory &memory;
  MapVector<GlobalValue *, uint64_t> addresses;
};
} // namespace

static bool isKernel(const Function &function) {
  return function.getCallingConv() == CallingConv::AMDGPU_KERNEL;
}

static bool isShared(const GlobalVariable &variable) {
  return variable.getAddressSpace() == AMDGPUAS::LOCAL_ADDRESS;
}

static uint64_t getSize(const GlobalValue &variable) {
  return variable.getDataLayout().getTypeAllocSize(variable.getValueType());
}

static Constant *getPointer(uint64_t address, const GlobalValue &global) {
  return ConstantExpr::getIntToPtr(
      ConstantInt::get(global.getDataLayout().getIntPtrType(global.getType()),
                       address),
      global.getType());
}

/// Turns each constant expression in a function into instructions.
static void expandConstants(Module &module) {
  SetVector<Constant *> constants;
  auto addOperands = [&](User &user) {
    for (Value *operand : user.operand_values())
      if (isa<ConstantExpr, ConstantAggregate>(operand))
        constants.insert(cast<Constant>(operand));
  };
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      addOperands(instruction);
  // A pointer may lie deep in an integer expression.
  for (size_t next = 0; next < constants.size(); ++next)
    addOperands(*constants[next]);
  constants.remove_if([](Constant *constant) {
    return !constant->getType()->getScalarType()->isPointerTy();
  });
  convertUsersOfConstantsToInstructions(
      constants.getArrayRef(), /*RestrictToFunc=*/nullptr,
      /*RemoveDeadConstants=*/false, /*IncludeSelf=*/true);

  SmallVector<Constant *> globals(make_pointer_range(module.global_values()));
  convertUsersOfConstantsToInstructions(globals);
}

std::optional<uint64_t> Loader::evaluateAddress(const Constant *pointer) const {
  APInt offset(layout.getIndexTypeSizeInBits(pointer->getType()), 0);
  const Value *base = pointer->stripAndAccumulateConstantOffsets(
      layout, offset, /*AllowNonInbounds=*/true);
  const auto *global = dyn_cast<GlobalValue>(base);
  const auto *found = addresses.find(const_cast<GlobalValue *>(global));
  if (found == addresses.end())
    return std::nullopt;
  return found->second + offset.getSExtValue();
}

Error Loader::initialize(uint8_t *bytes, const Constant *value) const {
  Type *type = value->getType();
  if (value->isNullValue() || isa<UndefValue>(value))
    return Error::success();
  if (const auto *data = dyn_cast<ConstantDataSequential>(value)) {
    copy(data->getRawDataValues(), bytes);
    return Error::success();
  }
  if (isa<ConstantAggregate>(value)) {
    auto *structure = dyn_cast<StructType>(type);
    for (auto [index, use] : enumerate(value->operands())) {
      uint64_t offset =
          structure ? layout.getStructLayout(structure)->getElementOffset(index)
                    : index * layout.getTypeAllocSize(use->getType());
      if (Error error = initialize(bytes + offset, cast<Constant>(use)))
        return error;
    }
    return Error::success();
  }

  std::optional<APInt> bits;
  if (const auto *integer = dyn_cast<ConstantInt>(value))
    bits = integer->getValue();
  else if (const auto *real = dyn_cast<ConstantFP>(value))
    bits = real->getValue().bitcastToAPInt();
  else if (type->isPointerTy())
    if (std::optional<uint64_t> address = evaluateAddress(value))
      bits = APInt(64, *address);
  if (!bits || type->isVectorTy())
    return refuse(*value);
  StoreIntToMemory(*bits, bytes, layout.getTypeStoreSize(type));
  return Error::success();
}

/// Each variable is a buffer of its own, so an access past its end is seen.
Error Loader::placeVariables() {
  SmallVector<GlobalVariable *> variables;
  for (GlobalVariable &variable : module.globals()) {
    if (isShared(variable))
      continue;
    if (!variable.hasInitializer())
      return refuse(variable);
    if (Error error =
            memory.allocate(getSize(variable)).moveInto(addresses[&variable]))
      return error;
    variables.push_back(&variable);
  }
  for (GlobalAlias &alias : module.aliases()) {
    std::optional<uint64_t> address = evaluateAddress(alias.getAliasee());
    if (!address)
      return refuse(alias);
    addresses[&alias] = *address;
  }
  for (auto [global, address] : addresses)
    if (!global->hasLocalLinkage() && global->getValueType()->isSized())
      symbols.variables[global->getName()] = {address, getSize(*global)};
  for (GlobalVariable *variable : variables)
    if (Error error = initialize(memory.translate(addresses[variable], 0),
                                 variable->getInitializer()))
      return error;
  return Error::success();
}

/// New names keep functions apart from the host's.
void Loader::placeFunctions() {
  for (auto [index, function] : enumerate(module)) {
    if (function.isDeclaration() || isKernel(function))
      continue;
    function.setName("function." + Twine(index));
    function.setAttributes({});
    function.setCallingConv(CallingConv::C);
    function.setLinkage(GlobalValue::ExternalLinkage);
    function.setVisibility(GlobalValue::DefaultVisibility);
    function.setComdat(nullptr);
    if (!function.hasAddressTaken())
      continue;
    addresses[&function] =
        kCodeAperture + kFunctionSpacing * symbols.callees.size();
    symbols.callees.push_back(
        {getTypeId(function.getFunctionType()), function.getName().str()});
  }
}

/// What device functions use lies at the same place in every kernel. Then come
/// each kernel's own variables, and then dynamic memory.
void Loader::placeSharedVariables() {
  auto getFunction = [](const Use &use) {
    return cast<Instruction>(use.getUser())->getFunction();
  };
  auto reserve = [&](uint64_t &end, GlobalVariable &variable) {
    uint64_t start = alignTo(end, variable.getPointerAlignment(layout));
    end = start + getSize(variable);
    return getPointer(start, variable);
  };
  auto variables = make_filter_range(module.globals(), isShared);

  uint64_t commonBytes = 0;
  Align dynamicAlignment;
  for (GlobalVariable &variable : variables) {
    variable.removeDeadConstantUsers();
    if (getSize(variable) == 0) {
      dynamicAlignment =
          std::max(dynamicAlignment, variable.getPointerAlignment(layout));
      for (Use &use : make_early_inc_range(variable.uses())) {
        ServiceBuilder builder(
            &*getFunction(use)->getEntryBlock().getFirstInsertionPt());
        use.set(builder.readRegister(kStaticSharedBytes, variable.getType()));
      }
    } else if (any_of(variable.uses(), [&](const Use &use) {
                 return !isKernel(*getFunction(use));
               })) {
      variable.replaceAllUsesWith(reserve(commonBytes, variable));
    }
  }

  DenseMap<Function *, uint64_t> ends;
  for (GlobalVariable &variable : variables) {
    DenseMap<Function *, Constant *> pointers;
    for (Use &use : make_early_inc_range(variable.uses())) {
      Function *kernel = getFunction(use);
      Constant *&pointer = pointers[kernel];
      if (!pointer)
        pointer = reserve(ends.try_emplace(kernel, commonBytes).first->second,
                          variable);
      use.set(pointer);
    }
  }
  for (auto &[name, kernel] : symbols.kernels)
    kernel.staticSharedBytes =
        alignTo(ends.lookup_or(module.getFunction(name), commonBytes),
                dynamicAlignment);
}

void Loader::replaceGlobals() {
  for (GlobalVariable &variable : module.globals())
    variable.dropAllReferences();
  for (GlobalAlias &alias : module.aliases())
    alias.dropAllReferences();
  for (auto [global, address] : addresses) {
    global->removeDeadConstantUsers();
    bool isFunction = isa<Function>(global);
    global->replaceUsesWithIf(getPointer(address, *global), [&](Use &use) {
      auto *call = dyn_cast<CallBase>(use.getUser());
      return !isFunction || !call || !call->isCallee(&use);
    });
  }
  placeSharedVariables();
  for (GlobalVariable &variable : make_early_inc_range(module.globals()))
    variable.eraseFromParent();
  for (GlobalAlias &alias : make_early_inc_range(module.aliases()))
    alias.eraseFromParent();
}

Error Loader::rewriteKernel(Function &function) {
  auto found = symbols.kernels.find(function.getName());
  if (found == symbols.kernels.end() || !function.use_empty() ||
      found->second.metadata.arguments.size() < function.arg_size())
    return createStringError("the code object does not describe the kernel '" +
                             function.getName() + "'");
  Kernel &kernel = found->second;

  ServiceBuilder builder(&*function.getEntryBlock().getFirstInsertionPt());
  Value *segment = builder.readRegister(
      kKernargSegment, builder.getPtrTy(AMDGPUAS::CONSTANT_ADDRESS));
  for (auto [argument, metadata] :
       zip(function.args(), kernel.metadata.arguments)) {
    if (argument.use_empty())
      continue;
    Value *place =
        builder.CreatePtrAdd(segment, builder.getInt64(metadata.offset));
    argument.replaceAllUsesWith(
        argument.hasByRefAttr()
            ? builder.CreateAddrSpaceCast(place, argument.getType())
            : builder.CreateLoad(argument.getType(), place));
  }

  Function *host =
      Function::Create(FunctionType::get(builder.getVoidTy(), false),
                       GlobalValue::ExternalLinkage, "kernel.", module);
  host->splice(host->end(), &function);
  kernel.hostName = host->getName();
  function.eraseFromParent();
  return Error::success();
}

Error Loader::run() {
  // Lists such as `llvm.compiler.used` speak only to the compiler.
  for (GlobalVariable &variable : make_early_inc_range(module.globals()))
    if (variable.hasAppendingLinkage())
      variable.eraseFromParent();
  expandConstants(module);
  placeFunctions();
  if (Error error = placeVariables())
    return error;
  replaceGlobals();
  for (Function &function : make_early_inc_range(module))
    if (isKernel(function))
      if (Error error = rewriteKernel(function))
        return error;
  return Error::success();
}

Error sim::rewriteSymbols(Module &module, Symbols &symbols,
                          GlobalMemory &memory) {
  return Loader(module, symbols, memory).run();
}
