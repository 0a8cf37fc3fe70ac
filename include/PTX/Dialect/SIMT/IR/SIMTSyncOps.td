//===- SIMTSyncOps.td - Warps and barriers -----------------*- tablegen -*-===//

#ifndef PTX_DIALECT_SIMT_IR_SIMTSYNCOPS_TD
#define PTX_DIALECT_SIMT_IR_SIMTSYNCOPS_TD

include "PTX/Dialect/SIMT/IR/SIMTBase.td"

class SIMT_ConvergentOp<string mnemonic, list<Trait> traits = [],
                        list<MemoryEffect> effects = []>
    : SIMT_Op<mnemonic, traits # [SIMT_Convergent, SIMT_Effects<effects>]>;

class SIMT_BarrierLikeOp<string mnemonic, list<Trait> traits>
    : SIMT_ConvergentOp<mnemonic, traits # [SIMT_OnlyOrdersMemory],
                        SIMT_OrderingEffects>;

def SIMT_ThreadIndexOp : SIMT_Op<"thread_index", [Pure]> {
  let summary = "The thread's place in its block, in x-major order";
  let results = (outs I32:$index);
  let assemblyFormat = "attr-dict";
}

def SIMT_LaneIdOp : SIMT_Op<"lane_id", [Pure]> {
  let summary = "The thread's place in its warp, from 0 to 31";
  let results = (outs I32:$lane);
  let assemblyFormat = "attr-dict";
}

def SIMT_ActiveMaskOp : SIMT_ConvergentOp<"active_mask", [SIMT_WarpOpInterface]> {
  let summary = "The lanes of the warp that execute this op together";
  let results = (outs I32:$mask);
  let assemblyFormat = "attr-dict";
  let extraClassDeclaration = [{
    Value getMemberMask() { return {}; }
  }];
}

def SIMT_ShuffleOp : SIMT_ConvergentOp<"shuffle",
    [DeclareOpInterfaceMethods<SIMT_WarpOpInterface, ["hidesVariationOf"]>]> {
  let summary = "Reads `value` from another lane of the warp";
  let description = [{
    In the mode `index`, `lane` is the number of the source lane, from 0 to 31.
    In the mode `xor`, the source is this lane's number xor `lane`. Like every
    op with a `mask`, it waits until the lanes of the mask have arrived. They
    must all execute this op, unless it has `simt.meets`.
  }];
  let arguments = (ins SIMT_ShuffleModeAttr:$mode, I32:$value, I32:$lane,
                       I32:$mask);
  let results = (outs I32:$result);
  let assemblyFormat = "$mode $value `,` $lane `mask` $mask attr-dict";
}

def SIMT_BallotOp : SIMT_ConvergentOp<"ballot",
    [DeclareOpInterfaceMethods<SIMT_WarpOpInterface, ["hidesVariationOf"]>]> {
  let summary = "The lanes of `mask` that are running and whose predicate holds";
  let arguments = (ins I1:$predicate, I32:$mask);
  let results = (outs I32:$result);
  let assemblyFormat = "$predicate `mask` $mask attr-dict";
}

def SIMT_ReduceKind : SIMT_Enum<"ReduceKind", "reduction", [
  SIMT_Case<"Add", "add">, SIMT_Case<"And", "and">, SIMT_Case<"Or", "or">,
  SIMT_Case<"Xor", "xor">, SIMT_Case<"SMin", "smin">, SIMT_Case<"SMax", "smax">,
  SIMT_Case<"UMin", "umin">, SIMT_Case<"UMax", "umax">]>;
def SIMT_ReduceKindAttr : SIMT_EnumAttr<SIMT_ReduceKind, "reduce_kind">;

def SIMT_ReduceOp : SIMT_ConvergentOp<"reduce",
    [DeclareOpInterfaceMethods<SIMT_WarpOpInterface, ["hidesVariationOf"]>]> {
  let summary = "Combines the values of the lanes of `mask` that are running";
  let arguments = (ins SIMT_ReduceKindAttr:$kind, I32:$value, I32:$mask);
  let results = (outs I32:$result);
  let assemblyFormat = "$kind $value `mask` $mask attr-dict";
}

def SIMT_WarpBarrierOp : SIMT_BarrierLikeOp<"warp_barrier",
                                            [SIMT_WarpOpInterface]> {
  let summary = "Waits for the lanes of `mask`, and orders memory among them";
  let arguments = (ins I32:$mask);
  let assemblyFormat = "`mask` $mask attr-dict";
}

def SIMT_BarrierOp : SIMT_BarrierLikeOp<"barrier", [SIMT_BlockBarrier]> {
  let summary = "Waits for every thread of the block that has not exited";
  let description = [{ It orders both shared and global memory. }];
  let assemblyFormat = "attr-dict";
}

def SIMT_NamedBarrierOp : SIMT_BarrierLikeOp<"named_barrier",
    [SIMT_BlockBarrier, AttrSizedOperandSegments]> {
  let summary = "A barrier with a number, a thread count or a reduction";
  let description = [{
    `id` names one of the block's barriers, and `threads` says how many threads
    take part; without it, the whole block does. In the mode `sync` a thread
    waits for the others, and in the mode `arrive` it only counts as arrived.
    With a `predicate`, the result is the number of those threads for which it
    is true.
  }];
  let arguments = (ins SIMT_BarrierModeAttr:$mode, I32:$id,
                       Optional<I32>:$threads, Optional<I1>:$predicate);
  let results = (outs Optional<I32>:$count);
  let assemblyFormat = [{
    $mode $id (`threads` $threads^)? (`count` $predicate^)? attr-dict
    (`->` type($count)^)?
  }];
  let hasVerifier = 1;
}

#endif // PTX_DIALECT_SIMT_IR_SIMTSYNCOPS_TD
