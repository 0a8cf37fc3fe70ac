//===- CodeWriter.h - Registers and statements ------------------*- C++ -*-===//
//
// The printer keeps a value in untyped registers, one for each element, so that
// most casts and vector ops need no instruction.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_LIB_SYNTAX_CODEWRITER_H
#define PTX_LIB_SYNTAX_CODEWRITER_H

#include "PTX/Dialect/PTX/IR/DataTypes.h"

#include <map>

namespace mlir::ptx {

/// A scalar, or one element of a vector.
struct Part {
  enum Kind { Register, Literal, Symbol } kind = Register;
  /// 1 for a predicate.
  unsigned width = 0;
  /// Of a Register, or of a Symbol: a variable, function or special register.
  std::string name;
  uint64_t bits = 0;
  /// Where a variable lies.
  std::optional<StateSpace> space;

  static Part getRegister(unsigned width, std::string name) {
    return {Register, width, std::move(name), 0, std::nullopt};
  }
  static Part getLiteral(const APInt &value) {
    return {
        Literal, value.getBitWidth(), {}, value.getZExtValue(), std::nullopt};
  }
  static Part getSymbol(unsigned width, std::string name,
                        std::optional<StateSpace> space = std::nullopt) {
    return {Symbol, width, std::move(name), 0, space};
  }

  bool isSameRegister(const Part &other) const {
    return kind == Register && other.kind == Register && name == other.name;
  }
};
using Parts = SmallVector<Part, 1>;

/// The width of each part of a value. A pair of 16-bit floats is one part.
unsigned getPartWidth(Type type);

std::string spellLiteral(uint64_t bits, DataType type);

/// Declares one register that holds a whole value, as parameters need.
std::string declareWholeRegister(Type type, StringRef name);
/// The parts of such a register.
Parts getMembers(Type type, StringRef name);

class CodeWriter {
public:
  explicit CodeWriter(std::string prefix) : prefix(std::move(prefix)) {}

  Part createRegister(unsigned width);
  Parts createRegisters(Type type);
  /// A new name for a label, a variable or a list.
  std::string createName(StringRef stem);
  void printRegisters(raw_ostream &os) const;

  void emit(const Twine &statement) {
    lines.push_back(("\t" + statement + ";").str());
  }
  void emitLine(const Twine &line) { lines.push_back(line.str()); }
  /// Runs the statements that `emitBody` emits only where the guard holds.
  void emitGuarded(const Part &predicate, bool isNegated,
                   function_ref<void()> emitBody);
  /// Hands over what has been emitted.
  std::vector<std::string> takeLines() { return std::exchange(lines, {}); }

  /// Moves all of `from` at once, even if it overlaps `to`.
  void copy(ArrayRef<Part> to, ArrayRef<Part> from);
  Part toRegister(const Part &part);
  /// The same bits in parts of another width.
  Parts regroup(ArrayRef<Part> parts, unsigned width);
  /// Spells a source operand, in a register if `type` has no literals.
  std::string spell(const Part &part, DataType type);
  /// Spells "{a, b}", with every part in a register.
  std::string spellList(ArrayRef<Part> parts);

private:
  void move(const Part &to, const Part &from);
  std::string getRegisterStem(unsigned width) const;

  std::string prefix;
  std::map<unsigned, unsigned> numRegisters;
  unsigned numNames = 0;
  std::vector<std::string> lines;
};

} // namespace mlir::ptx

#endif // PTX_LIB_SYNTAX_CODEWRITER_H
