//===- LowerIndirectCalls.cpp - Function pointers as numbers --------------===//

#include "PTX/Dialect/SIMT/Analysis/CoreForm.h"
#include "PTX/Support/Parallel.h"
#include "Utils/CodeBuilder.h"
#include "Utils/PassDetail.h"

namespace mlir::simt {
#define GEN_PASS_DEF_LOWERINDIRECTCALLSPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

static auto getRelocations(memref::GlobalOp variable) {
  auto entries = variable->getAttrOfType<ArrayAttr>(
      SIMTDialect::RelocationsAttrHelper::getNameStr());
  return entries ? llvm::to_vector(entries.getAsRange<RelocationAttr>())
                 : SmallVector<RelocationAttr>();
}

/// A prototype may say `.b32` where the function says `.f32`, so signatures
/// are compared with their floats as integers.
static FunctionType getBitSignature(MLIRContext *context, TypeRange inputs,
                                    TypeRange results) {
  auto toBits = [&](Type type) -> Type {
    Type element = getElementTypeOrSelf(type);
    if (!isa<FloatType>(element))
      return type;
    Type bits = IntegerType::get(context, element.getIntOrFloatBitWidth());
    auto vector = dyn_cast<VectorType>(type);
    return vector ? vector.clone(bits) : bits;
  };
  return FunctionType::get(context, llvm::map_to_vector(inputs, toBits),
                           llvm::map_to_vector(results, toBits));
}

static SmallVector<Value> bitcast(CodeBuilder &builder, ValueRange values,
                                  TypeRange types) {
  SmallVector<Value> results;
  for (auto [value, type] : llvm::zip_equal(values, types))
    results.push_back(builder.createOrFold<arith::BitcastOp>(type, value));
  return results;
}

namespace {
class IndirectCallLowering {
public:
  explicit IndirectCallLowering(ModuleOp module)
      : module(module), symbols(module) {}

  void run();

private:
  void numberFunctions(ArrayRef<Operation *> uses);
  void resolveRelocations(memref::GlobalOp variable);
  void lowerCall(CodeBuilder &builder, CallIndirectOp call);
  func::FuncOp createDispatcher(FunctionType signature, Location loc);

  ModuleOp module;
  SymbolTable symbols;
  DenseMap<StringAttr, int32_t> addresses;
  /// Both by bit signature.
  DenseMap<Type, SmallVector<func::FuncOp>> candidates;
  DenseMap<Type, func::FuncOp> dispatchers;
};

struct LowerIndirectCallsPass
    : simt::impl::LowerIndirectCallsPassBase<LowerIndirectCallsPass> {
  void runOnOperation() override {
    if (failed(getAnalysis<CoreForm>().verify()))
      return signalPassFailure();
    if (!TargetDescription::lookup(getOperation()).callStack)
      IndirectCallLowering(getOperation()).run();
  }
};
} // namespace

void IndirectCallLowering::numberFunctions(ArrayRef<Operation *> uses) {
  DenseSet<StringAttr> taken;
  for (Operation *op : uses)
    if (auto address = dyn_cast<FunctionAddressOp>(op))
      taken.insert(address.getFunctionAttr().getAttr());
  for (auto variable : module.getOps<memref::GlobalOp>())
    for (RelocationAttr relocation : getRelocations(variable))
      taken.insert(relocation.getSymbol().getAttr());

  int32_t address = 0;
  for (auto function : module.getOps<func::FuncOp>()) {
    if (!taken.contains(function.getSymNameAttr()) &&
        !function->hasAttr(kAddressTaken))
      continue;
    addresses[function.getSymNameAttr()] = ++address;
    if (!function.isExternal() && !getKernelAttr(function))
      candidates[getBitSignature(module.getContext(),
                                 function.getArgumentTypes(),
                                 function.getResultTypes())]
          .push_back(function);
  }
}

void IndirectCallLowering::resolveRelocations(memref::GlobalOp variable) {
  SmallVector<RelocationAttr> resolved;
  SmallVector<Attribute> remaining;
  for (RelocationAttr relocation : getRelocations(variable)) {
    if (addresses.contains(relocation.getSymbol().getAttr()))
      resolved.push_back(relocation);
    else
      remaining.push_back(relocation);
  }
  if (resolved.empty())
    return;

  SmallVector<uint8_t> bytes(variable.getType().getNumElements());
  if (auto initial = dyn_cast_if_present<DenseElementsAttr>(
          variable.getInitialValueAttr()))
    llvm::copy(initial.getValues<uint8_t>(), bytes.begin());
  for (RelocationAttr relocation : resolved) {
    uint64_t address = addresses.lookup(relocation.getSymbol().getAttr()) +
                       relocation.getAddend();
    for (unsigned i : llvm::seq(relocation.getSize()))
      bytes[relocation.getOffset() + i] =
          address >> (8 * (relocation.getFirstByte() + i));
  }
  auto type = RankedTensorType::get(variable.getType().getShape(),
                                    variable.getType().getElementType());
  variable.setInitialValueAttr(DenseElementsAttr::get(type, ArrayRef(bytes)));
  variable->setAttr(SIMTDialect::RelocationsAttrHelper::getNameStr(),
                    ArrayAttr::get(module.getContext(), remaining));
}

/// The dispatcher takes an address after the arguments, and says after the
/// results whether it was valid. Being a function, it is the only way into the
/// cycle that virtual methods form, which is then expanded once.
func::FuncOp IndirectCallLowering::createDispatcher(FunctionType signature,
                                                    Location loc) {
  Builder types(module);
  SmallVector<Type> inputs(signature.getInputs());
  SmallVector<Type> results(signature.getResults());
  inputs.push_back(types.getI32Type());
  results.push_back(types.getI1Type());
  auto dispatcher = func::FuncOp::create(
      loc, "indirect call", types.getFunctionType(inputs, results));
  dispatcher.setPrivate();
  symbols.insert(dispatcher);

  CodeBuilder builder(dispatcher);
  Block *entry = dispatcher.addEntryBlock();
  auto emitReturn = [&](SmallVector<Value> values, bool isValid) {
    values.push_back(builder.flag(isValid));
    func::ReturnOp::create(builder, values);
  };

  SmallVector<int32_t> numbers;
  SmallVector<Block *> cases;
  for (func::FuncOp callee : candidates[signature]) {
    numbers.push_back(addresses.lookup(callee.getSymNameAttr()));
    cases.push_back(builder.createBlock(&dispatcher.getBody()));
    auto call =
        func::CallOp::create(builder, callee,
                             bitcast(builder, entry->getArguments().drop_back(),
                                     callee.getArgumentTypes()));
    emitReturn(bitcast(builder, call.getResults(), signature.getResults()),
               /*isValid=*/true);
  }
  Block *invalid = builder.createBlock(&dispatcher.getBody());
  emitReturn(llvm::map_to_vector(signature.getResults(),
                                 [&](Type type) -> Value {
                                   return ub::PoisonOp::create(builder, type);
                                 }),
             /*isValid=*/false);

  builder.setInsertionPointToEnd(entry);
  cf::SwitchOp::create(builder, entry->getArguments().back(), invalid,
                       ValueRange(), numbers, cases,
                       SmallVector<ValueRange>(cases.size()));
  return dispatcher;
}

void IndirectCallLowering::lowerCall(CodeBuilder &builder,
                                     CallIndirectOp call) {
  FunctionType signature = getBitSignature(
      call.getContext(), call.getArguments().getTypes(), call.getResultTypes());
  func::FuncOp &dispatcher = dispatchers[signature];
  if (!dispatcher)
    dispatcher = createDispatcher(signature, call.getLoc());

  builder.expand(call, [&] {
    SmallVector<Value> operands =
        bitcast(builder, call.getArguments(), signature.getInputs());
    operands.push_back(
        builder.wrap(call.getCallee()).umin(UINT32_MAX).trunc(32));
    ValueRange results =
        func::CallOp::create(builder, dispatcher, operands).getResults();
    builder.ifThen(~builder.wrap(results.back()),
                   [&] { TrapOp::create(builder, Fault::InvalidCall); });
    return bitcast(builder, results.drop_back(), call.getResultTypes());
  });
}

void IndirectCallLowering::run() {
  SmallVector<Operation *> uses =
      ptx::collectOps<CallIndirectOp, FunctionAddressOp>(module);
  numberFunctions(uses);
  for (auto variable : module.getOps<memref::GlobalOp>())
    resolveRelocations(variable);

  // Backwards: see `collectBackwards`.
  for (Operation *op : llvm::reverse(uses)) {
    CodeBuilder builder(op->getParentOfType<func::FuncOp>());
    if (auto call = dyn_cast<CallIndirectOp>(op)) {
      lowerCall(builder, call);
      continue;
    }
    StringAttr name = cast<FunctionAddressOp>(op).getFunctionAttr().getAttr();
    builder.setInsertionPoint(op);
    op->getResult(0).replaceAllUsesWith(
        Int(builder, 64, addresses.lookup(name)));
    op->erase();
  }
}
