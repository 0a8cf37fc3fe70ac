//===- Passes.td - Calls, warps and device services --------*- tablegen -*-===//

#ifndef PTX_CONVERSION_LEGALIZE_EXECUTION_PASSES_TD
#define PTX_CONVERSION_LEGALIZE_EXECUTION_PASSES_TD

include "mlir/Pass/PassBase.td"

class ExecutionPass<string name> : Pass<name, "::mlir::ModuleOp"> {
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::func::FuncDialect", "::mlir::gpu::GPUDialect",
    "::mlir::math::MathDialect", "::mlir::memref::MemRefDialect",
    "::mlir::simt::SIMTDialect", "::mlir::ub::UBDialect",
    "::mlir::vector::VectorDialect"];
}

def ForgoCallStackPass : ExecutionPass<"simt-forgo-call-stack"> {
  let summary = "Clear `call_stack` where warp emulation must see every op";
  let description = [{
    `simt-emulate-warps` can suspend a thread only in the kernel itself. If the
    module may need it, and synchronises or exits in a function or uses the
    stack, the passes that follow are told that the target has no call stack.
  }];
}

def LowerIndirectCallsPass : ExecutionPass<"simt-lower-indirect-calls"> {
  let summary = "Number the functions, and make indirect calls switches";
  let description = [{
    Functions whose address is taken are numbered from 1 in module order, in
    code and in initial values. An indirect call becomes a call of a dispatcher
    over the functions of its type; any other address is a fault. Does nothing
    if the target has a call stack.
  }];
}

def EliminateRecursionPass : ExecutionPass<"simt-eliminate-recursion"> {
  let summary = "Turn recursive calls into branches and stack frames";
  let description = [{
    A function that enters a cycle of calls takes in the bodies of the whole
    cycle. Variables, return points and the values that outlive a call go on
    the stack. Does nothing if the target has a call stack.
  }];
}

def InlineCallsPass : ExecutionPass<"simt-inline-calls"> {
  let summary = "Inline every call into the kernels, and erase the functions";
  let description = [{
    The time taken is proportional to the result. If the target has a call
    stack, the pass only checks that every callee is defined.
  }];
  let options = [
    Option<"maxGrowth", "max-growth", "uint64_t", "2000000",
           "The most ops that inlining may add to one kernel">];
}

def LowerStackPass : ExecutionPass<"simt-lower-stack"> {
  let summary = "Give each kernel that needs a stack one in local memory";
  let description = [{
    An allocation that does not fit is a fault. Calls must have been inlined.
    Does nothing if the target has a call stack.
  }];
  let options = [
    Option<"stackSize", "stack-size", "uint32_t", "4096",
           "The bytes of stack for each thread">];
}

def LowerServicesPass : ExecutionPass<"simt-lower-services"> {
  let summary = "Lower traps, assertions and printing to the status buffer";
}

def EmulateWarpsPass : ExecutionPass<"simt-emulate-warps"> {
  let summary = "Emulate the synchronisation that the target lacks";
  let description = [{
    A kernel that needs it becomes a state machine: each thread runs to its next
    synchronising op, and all meet in one scheduler loop, which decides who may
    go on. `docs/execution-model.md` lists the kernels that do. In the others,
    named barriers for the whole block become plain ones, and a warp op with
    `simt.meets` gets a check if lanes of its mask may be at another.
  }];
}

def LowerAsyncCopiesPass
    : Pass<"simt-lower-async-copies", "::mlir::func::FuncOp"> {
  let summary = "Turn each asynchronous copy into an early load and a late store";
  let description = [{
    The data stays in registers until a wait needs it, the same copy starts
    again, or too much is pending. Copies that end an iteration of a loop load
    ahead of its work if nothing can write their sources in between, and else at
    the top of the next.
  }];
  let options = [
    Option<"maxPendingBytes", "max-pending-bytes", "unsigned", "128",
           "The data that one thread may hold back">];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::memref::MemRefDialect", "::mlir::ub::UBDialect",
    "::mlir::vector::VectorDialect"];
}

def RecomputeAddressesPass
    : Pass<"simt-recompute-addresses", "::mlir::func::FuncOp"> {
  let summary = "Compute the shared addresses that come from other lanes";
  let description = [{
    `ldmatrix` and `stmatrix` fetch the addresses of rows by shuffles. Where an
    address follows from the thread's index and from values that the whole block
    agrees on, the lane that needs it computes it instead. Blocks must have been
    flattened.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::gpu::GPUDialect"];
}

def LoadFactorsPass : Pass<"simt-load-factors", "::mlir::func::FuncOp"> {
  let summary = "Let the warp load the factors of a matrix product at once";
  let description = [{
    Where the registers of a factor of `simt.mma` come from shared loads that,
    taken over the warp, provably cover an aligned matrix of evenly spaced
    lines, one `simt.load_factor` gives them. It follows
    `simt-recompute-addresses`, and leaves the old loads to be cleaned up. A
    warp barrier keeps each such load behind the products that precede it.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::gpu::GPUDialect"];
}

#endif // PTX_CONVERSION_LEGALIZE_EXECUTION_PASSES_TD
