//===- SIMTCopyOps.td - Asynchronous copies ----------------*- tablegen -*-===//

#ifndef PTX_DIALECT_SIMT_IR_SIMTCOPYOPS_TD
#define PTX_DIALECT_SIMT_IR_SIMTCOPYOPS_TD

include "PTX/Dialect/SIMT/IR/SIMTBase.td"

class SIMT_CopyOp<string mnemonic, list<MemoryEffect> effects = []>
    : SIMT_Op<mnemonic, [SIMT_Effects<effects>]>;

// A copy may take effect at any time until it has been awaited.
defvar SIMT_CopyEffects = [MemRead<SIMT_GlobalMemory>,
                           MemWrite<SIMT_SharedMemory>];

def SIMT_AsyncCopyOp : SIMT_CopyOp<"async_copy", SIMT_CopyEffects> {
  let summary = "Starts a copy from global to shared memory";
  let description = [{
    It writes `bytes` bytes: the first `valid` come from the source, and the
    rest are zeros. Both addresses are aligned to `bytes`. The copy may take
    effect at any time until a `simt.await_copies` waits for it.
  }];
  let arguments = (ins I32:$destination, I64:$source, I32:$valid,
                       ConfinedAttr<I32Attr, [IntMinValue<4>, IntMaxValue<16>,
                                              IntPowerOf2]>:$bytes);
  let assemblyFormat = "$destination `,` $source `,` $valid `of` $bytes attr-dict";
}

def SIMT_CommitCopiesOp : SIMT_CopyOp<"commit_copies"> {
  let summary = "Makes a group of this thread's copies that are in none";
  let assemblyFormat = "attr-dict";
}

def SIMT_AwaitCopiesOp : SIMT_CopyOp<"await_copies", SIMT_CopyEffects> {
  let summary = "Completes this thread's copies";
  let description = [{
    Without `except`, it waits for all of them. With `except N`, it waits only
    for the groups that were committed before the latest N, and not for copies
    that are uncommitted.
  }];
  let arguments = (ins OptionalAttr<I64Attr>:$except);
  let assemblyFormat = "(`except` $except^)? attr-dict";
}

#endif // PTX_DIALECT_SIMT_IR_SIMTCOPYOPS_TD
