//===- Operand.h - Registers and constants ----------------------*- C++ -*-===//

#ifndef PTX_RUNTIME_SIMULATOR_OPERAND_H
#define PTX_RUNTIME_SIMULATOR_OPERAND_H

#include <cstdint>

namespace mlir::ptx::sim {

/// The numbers of the scalar registers that have names.
enum ScalarRegister : uint16_t {
  kFlatScratch = 102,
  kVCC = 106,
  kTrapTemporaries = 108,
  kM0 = 124,
  kExec = 126,
  kNumScalarRegisters = 128,
};

/// How an instruction understands an operand. One bit is a lane's place in a
/// mask or, for a scalar instruction, the condition code SCC.
struct ValueType {
  enum Kind : uint8_t { Unsigned, Signed, Float };
  Kind kind = Unsigned;
  uint8_t bits = 0;
};

struct Operand {
  enum class Kind : uint8_t {
    /// `off` or `null`: it reads as zero, and ignores a write.
    None,
    Scalar,
    Vector,
    Accumulator,
    /// SCC.
    Condition,
    /// The bits are in `constant`.
    Constant,
    /// The bits of these two depend on the type that they are read as. They
    /// hold 32 bits from the instruction stream, and a `double`.
    Literal,
    InlineFloat,
  };
  /// What a write to a field does to the rest of the register.
  enum class Fill : uint8_t { Keep, Zero, Sign };

  static Operand getScalar(unsigned index, unsigned words) {
    return {Kind::Scalar, static_cast<uint8_t>(words),
            static_cast<uint16_t>(index)};
  }
  static Operand getConstant(uint64_t bits) {
    return {Kind::Constant, 1, 0, bits};
  }

  bool isPresent() const { return kind != Kind::None; }
  bool hasLanes() const {
    return kind == Kind::Vector || kind == Kind::Accumulator;
  }
  void selectField(unsigned firstBit, unsigned bits) {
    shift = firstBit;
    width = bits;
  }

  Kind kind = Kind::None;
  uint8_t words = 1;
  uint16_t index = 0;
  uint64_t constant = 0;

  /// The field that is read or written; all of the operand if `width` is 0.
  uint8_t shift = 0;
  uint8_t width = 0;
  Fill fill = Fill::Keep;
  bool extendsSign = false;
  bool takesAbsolute = false;
  bool negates = false;
};

} // namespace mlir::ptx::sim

#endif // PTX_RUNTIME_SIMULATOR_OPERAND_H
