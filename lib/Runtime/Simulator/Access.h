//===- Access.h - Loads, stores and atomics ---------------------*- C++ -*-===//

#ifndef PTX_RUNTIME_SIMULATOR_ACCESS_H
#define PTX_RUNTIME_SIMULATOR_ACCESS_H

#include "Wave.h"

namespace mlir::ptx::sim {

/// What an atomic makes of the old value.
struct Update {
  enum class Kind : uint8_t {
    Add,
    Subtract,
    Minimum,
    Maximum,
    And,
    Or,
    Xor,
    Increment,
    Decrement,
    Exchange,
    CompareExchange,
  };
  enum class Type : uint8_t { Unsigned, Signed, Float, HalfPair, BFloatPair };

  uint64_t apply(uint64_t old, uint64_t data, uint64_t expected,
                 unsigned bytes) const;

  Kind kind = Kind::Add;
  Type type = Type::Unsigned;
  bool flushes = false;
};

/// An instruction with which each lane accesses memory.
struct Access {
  /// The prefix of the mnemonic.
  enum class Family : uint8_t { Global, Flat, Scratch, Buffer, Shared };

  /// A part of the access. `ds_read2` and `ds_write2` have two.
  struct Transfer {
    int64_t offset = 0;
    /// What is stored, or what an atomic combines with memory.
    Operand data;
    /// Where the old value of memory goes.
    Operand result;
  };

  void operator()(Wave &wave) const;

  Family family = Family::Global;
  unsigned bytes = 0;
  bool extendsSign = false;
  std::optional<Update> update;
  Operand expected;
  SmallVector<Transfer, 2> transfers;

  /// The address is the sum of these, and of the offset of a transfer.
  Operand vectorAddress;
  Operand scalarAddress;
  /// The four words that describe a buffer.
  Operand resource;
};

} // namespace mlir::ptx::sim

#endif // PTX_RUNTIME_SIMULATOR_ACCESS_H
