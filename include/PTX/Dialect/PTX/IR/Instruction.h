//===- Instruction.h - What all instruction ops share -----------*- C++ -*-===//

#ifndef PTX_DIALECT_PTX_IR_INSTRUCTION_H
#define PTX_DIALECT_PTX_IR_INSTRUCTION_H

#include "PTX/Dialect/PTX/IR/InstructionSyntax.h"
#include "PTX/Dialect/PTX/IR/PTXDialect.h"

namespace mlir::ptx {

/// The contents of an instruction op, by the index of each field in its record.
/// What is absent is null.
struct InstructionFields {
  explicit InstructionFields(const InstructionSyntax &syntax);
  /// Takes them from `op`, whose ODS invariants hold.
  InstructionFields(const InstructionSyntax &syntax, Operation *op);

  SmallVector<Value, 16> operands;
  SmallVector<Attribute, 16> attributes;
  SmallVector<Value, 2> results;
};

/// Creates the op for `instance`. `fields` has the operands and the attributes
/// other than modifiers; its results are filled in.
Operation *buildInstruction(OpBuilder &builder, Location loc,
                            const FormInstance &instance,
                            InstructionFields &fields,
                            bool withOptionalResult = false);

/// Creates an instruction from its PTX mnemonic, such as "add.rn.f32", and its
/// source operands in PTX's order. `attributes` gives offsets and immediates.
/// It is a fatal error if PTX has no such instruction.
Operation *createInstruction(OpBuilder &builder, Location loc,
                             StringRef mnemonic, ValueRange operands,
                             ArrayRef<NamedAttribute> attributes = {});

/// The forms in which the verified instruction `op` can be written.
SmallVector<FormInstance, 1> getMatchingForms(Operation *op);

LogicalResult verifyInstruction(Operation *op, const InstructionSyntax &syntax);
ParseResult parseInstruction(OpAsmParser &parser, OperationState &state,
                             const InstructionSyntax &syntax);
void printInstruction(OpAsmPrinter &printer, Operation *op,
                      const InstructionSyntax &syntax);

} // namespace mlir::ptx

#include "PTX/Dialect/PTX/IR/Instruction.h.inc"

#endif // PTX_DIALECT_PTX_IR_INSTRUCTION_H
