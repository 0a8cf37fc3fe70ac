//===- LowerIndirectCalls.cpp - Function pointers as numbers --------------===//

#include "PTX/Dialect/SIMT/Analysis/CallGraph.h"
#include "PTX/Dialect/SIMT/IR/Variables.h"
#include "Utils/CodeBuilder.h"
#include "Utils/PassDetail.h"

namespace mlir::simt {
#define GEN_PASS_DEF_LOWERINDIRECTCALLSPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

/// Programs keep flags in the low bits of a function's address. In C++, an odd
/// pointer to a member function means a virtual one.
constexpr int32_t kFunctionAlignment = 16;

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
  IndirectCallLowering(ModuleOp module, const simt::CallGraph &graph)
      : module(module), graph(graph), symbols(module),
        hasCallStack(TargetDescription::lookup(module).callStack) {}

  void run();

private:
  void numberFunctions();
  void resolveRelocations(memref::GlobalOp variable);
  void lowerCall(CodeBuilder &builder, CallIndirectOp call);
  func::FuncOp createDispatcher(FunctionType signature, Location loc);

  ModuleOp module;
  const simt::CallGraph &graph;
  SymbolTable symbols;
  bool hasCallStack;
  DenseMap<StringAttr, int32_t> addresses;
  /// Both by bit signature.
  DenseMap<Type, SmallVector<func::FuncOp>> candidates;
  DenseMap<Type, func::FuncOp> dispatchers;
};

struct LowerIndirectCallsPass
    : CoreFormPass<
          simt::impl::LowerIndirectCallsPassBase<LowerIndirectCallsPass>> {
  LogicalResult transform() override {
    const auto &graph = getAnalysis<simt::CallGraph>();
    if (graph.getAddressTaken().empty() &&
        graph.getCallsTo(simt::CallGraph::kIndirectCallee).empty())
      return unchanged();
    IndirectCallLowering(getOperation(), graph).run();
    return success();
  }
};
} // namespace

/// With a call stack, only what cannot be called needs a number.
void IndirectCallLowering::numberFunctions() {
  int32_t address = 0;
  for (auto function : module.getOps<func::FuncOp>()) {
    if (!graph.getAddressTaken().contains(function))
      continue;
    address += kFunctionAlignment;
    bool isCallable = !function.isExternal() && !getKernelAttr(function);
    if (!isCallable || !hasCallStack)
      addresses[function.getSymNameAttr()] = address;
    if (isCallable)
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

  std::vector<uint8_t> bytes = getInitialBytes(variable);
  bytes.resize(variable.getType().getNumElements());
  for (RelocationAttr relocation : resolved)
    writeRelocation(bytes, relocation,
                    addresses.lookup(relocation.getSymbol().getAttr()));
  auto type = RankedTensorType::get(variable.getType().getShape(),
                                    variable.getType().getElementType());
  variable.setInitialValueAttr(DenseElementsAttr::get(type, ArrayRef(bytes)));
  kRelocationsAttr.set(variable,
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
  dispatcher.setNoInline(true);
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
  numberFunctions();
  for (auto variable : module.getOps<memref::GlobalOp>())
    resolveRelocations(variable);

  for (Operation *op : graph.getAddressOps()) {
    StringAttr name = cast<FunctionAddressOp>(op).getFunctionAttr().getAttr();
    if (int32_t address = addresses.lookup(name))
      replaceAndErase(op, ValueBuilder(op).constant(64, address));
  }
  if (hasCallStack)
    return;
  // Backwards: see `collectBackwards`.
  for (Operation *call :
       llvm::reverse(graph.getCallsTo(simt::CallGraph::kIndirectCallee))) {
    CodeBuilder builder(call->getParentOfType<func::FuncOp>());
    lowerCall(builder, cast<CallIndirectOp>(call));
  }
}
