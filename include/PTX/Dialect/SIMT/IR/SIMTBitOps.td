//===- SIMTBitOps.td - Bytes, bits and carries -------------*- tablegen -*-===//
//
// Devices do each of these in an instruction or two, but only if it is spelled
// in their own way. `simt-expand-primitives` chooses the spelling.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_DIALECT_SIMT_IR_SIMTBITOPS_TD
#define PTX_DIALECT_SIMT_IR_SIMTBITOPS_TD

include "PTX/Dialect/SIMT/IR/SIMTBase.td"

def SIMT_PermuteBytesOp : SIMT_Op<"permute_bytes", [Pure]> {
  let summary = "Picks four of the eight bytes of two words";
  let description = [{
    Nibble `i` of `selector` describes byte `i` of the result. Its low three
    bits number a byte of `low`, from 0, or of `high`, from 4. If its top bit is
    set, the sign of that byte fills all eight bits.
  }];
  let arguments = (ins I32:$low, I32:$high, I32:$selector);
  let results = (outs I32:$result);
  let assemblyFormat = "$low `,` $high `by` $selector attr-dict";
}

def SIMT_FunnelShiftOp : SIMT_Op<"funnel_shift", [Pure]> {
  let summary = "One word of a shifted pair of words";
  let description = [{
    The low word after a shift to the right or, with `left`, the high word after
    a shift to the left. `amount` is from 0 to 32.
  }];
  let arguments = (ins I32:$low, I32:$high, I32:$amount, UnitAttr:$left);
  let results = (outs I32:$result);
  let assemblyFormat = "(`left` $left^)? $low `,` $high `by` $amount attr-dict";
}

def SIMT_ReverseBitsOp : SIMT_Op<"reverse_bits", [Pure]> {
  let summary = "A word with its bits in the opposite order";
  let arguments = (ins I32:$value);
  let results = (outs I32:$result);
  let assemblyFormat = "$value attr-dict";
}

def SIMT_AddWithCarryOp : SIMT_Op<"add_with_carry", [Pure]> {
  let summary = "One word of a long sum";
  let description = [{
    Gives the 33 bits of `lhs + rhs + carry_in`. With `complement` it adds
    `~rhs`, which subtracts; a carry is then the opposite of a borrow.
  }];
  let arguments = (ins I32:$lhs, I32:$rhs, I1:$carry_in, UnitAttr:$complement);
  let results = (outs I32:$sum, I1:$carry_out);
  let assemblyFormat = [{
    $lhs `,` (`complement` $complement^)? $rhs `,` $carry_in attr-dict
  }];
}

#endif // PTX_DIALECT_SIMT_IR_SIMTBITOPS_TD
