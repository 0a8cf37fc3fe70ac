//===- CallsPasses.td - Passes that legalise calls and services -*- tablegen -*-===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_CALLSPASSES_TD
#define PTX_DIALECT_SIMT_TRANSFORMS_CALLSPASSES_TD

include "PTX/Dialect/SIMT/Transforms/PassBase.td"

def ForgoCallStackPass
    : CodeGenPass<"simt-forgo-call-stack", "::mlir::ModuleOp"> {
  let summary = "Clear `call_stack` where warp emulation must see every op";
  let description = [{
    `simt-emulate-warps` can suspend a thread only in the kernel itself. If the
    module may need it, and synchronises or exits in a function or uses the
    stack, the passes that follow are told that the target has no call stack.
  }];
}

def LowerIndirectCallsPass
    : CodeGenPass<"simt-lower-indirect-calls", "::mlir::ModuleOp"> {
  let summary = "Number the functions, and make indirect calls switches";
  let description = [{
    Functions whose address is taken are numbered from 1 in module order, in
    code and in initial values. An indirect call becomes a call of a dispatcher
    over the functions of its type; any other address is a fault. Does nothing
    if the target has a call stack.
  }];
}

def EliminateRecursionPass
    : CodeGenPass<"simt-eliminate-recursion", "::mlir::ModuleOp"> {
  let summary = "Turn recursive calls into branches and stack frames";
  let description = [{
    A function that enters a cycle of calls takes in the bodies of the whole
    cycle. Variables, return points and the values that outlive a call go on
    the stack. Does nothing if the target has a call stack.
  }];
  let statistics = [
    Statistic<"numCycles", "num-cycles",
              "Cycles of calls that became loops">];
}

def InlineCallsPass
    : CodeGenPass<"simt-inline-calls", "::mlir::ModuleOp"> {
  let summary = "Inline every call into the kernels, and erase the functions";
  let description = [{
    The time taken is proportional to the result. If the target has a call
    stack, the pass only checks that every callee is defined.
  }];
  let options = [
    Option<"maxGrowth", "max-growth", "uint64_t", "2000000",
           "The most ops that inlining may add to one kernel">];
}

def LowerStackPass : CodeGenPass<"simt-lower-stack"> {
  let summary = "Give each kernel that needs a stack one in local memory";
  let description = [{
    An allocation that does not fit is a fault. Calls must have been inlined.
    Does nothing if the target has a call stack.
  }];
  let options = [
    Option<"stackSize", "stack-size", "uint32_t", "4096",
           "The bytes of stack for each thread">];
}

def LowerServicesPass : CodeGenPass<"simt-lower-services"> {
  let summary = "Lower traps, assertions and printing to the status buffer";
}

def PropagateExitsPass : Pass<"simt-propagate-exits", "::mlir::ModuleOp"> {
  let summary = "Turn `simt.exit` into returns, all the way up to the kernel";
  let description = [{
    Where calls are real, one lane cannot end without the rest of its wave. A
    function that may exit gets one more result, which says that it did, and
    its callers then return at once.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::ub::UBDialect"
  ];
}

#endif // PTX_DIALECT_SIMT_TRANSFORMS_CALLSPASSES_TD
