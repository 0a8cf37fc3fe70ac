//===- InstructionSyntax.h - The forms of an instruction --------*- C++ -*-===//
//
// What an instruction's TableGen record says about its syntax, in the shape
// that the verifier, the PTX parser and the PTX printer use.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_DIALECT_PTX_IR_INSTRUCTIONSYNTAX_H
#define PTX_DIALECT_PTX_IR_INSTRUCTIONSYNTAX_H

#include "PTX/Dialect/PTX/IR/DataTypes.h"

#include <mutex>
#include <optional>
#include <vector>

namespace mlir::ptx {

enum class FieldKind { Value, OptionalValue, Enum, Flag, Attribute };

/// One entry of an op's `arguments` or `results`.
struct Field {
  StringRef name;
  FieldKind kind;
  /// For a modifier: its words, between bars, in the order of their values.
  StringRef words;

  bool isValue() const {
    return kind == FieldKind::Value || kind == FieldKind::OptionalValue;
  }
  bool isModifier() const {
    return kind == FieldKind::Enum || kind == FieldKind::Flag;
  }
  std::optional<unsigned> getValueOf(StringRef word) const;
  StringRef getWord(unsigned value) const;
};

/// For each argument of an op, the value of that modifier if it is one and is
/// set. A flag that is set has the value 0.
using Modifiers = SmallVector<std::optional<unsigned>, 16>;

/// A module's `.version` (times ten) and `.target`.
struct Platform {
  unsigned version = 0;
  unsigned sm = 0;
  /// 'a' in `sm_90a`, 'f' in `sm_100f`, else 0.
  char suffix = 0;

  /// Takes `sm` and `suffix` from a name such as "sm_90a", if it is one.
  bool setTarget(StringRef name);
};

/// The platforms that have a feature; see PTX_Form in Instruction.td.
struct Requirement {
  unsigned version = 0;
  unsigned sm = 0;
  StringRef targets = {};
  unsigned removedInVersion = 0;
  unsigned removedInSm = 0;

  /// What `platform` lacks, as the end of a sentence; empty if nothing.
  std::string describeUnmet(const Platform &platform) const;
};

/// A place for one modifier in a form.
struct ModifierSlot {
  struct Choice {
    StringRef word;
    unsigned value;
    Requirement requirement;
  };
  /// An implied modifier sets its attribute without being written.
  enum Presence { Required, Optional, Implied } presence = Required;
  SmallVector<Choice, 1> choices;
  /// The argument that stores the choice. Words like `.sync` have none.
  std::optional<unsigned> field;
  /// Modifiers may come in any order, but for those that share a group.
  StringRef orderGroup;

  const Choice *find(StringRef word) const;
  const Choice *find(unsigned value) const;
};

/// Where an operand stands in relation to its neighbours.
enum class OperandPosition {
  Plain,      // a
  AfterBar,   // the p of d|p
  Address,    // [a+offset], or the first of [a, b]
  InBrackets, // the b of [a, b]
  Carry,      // not written
};

/// One operand of a form.
struct OperandSyntax {
  StringRef name;
  OperandPosition position = OperandPosition::Plain;
  /// The index in the op's results if `isResult`, else in its arguments.
  unsigned field = 0;
  bool isResult = false;
  /// For a result: the argument that reads the same registers.
  std::optional<unsigned> tiedField;

  /// The operand may be left out.
  bool isOptional = false;
  /// The operand is there exactly if this modifier is.
  std::optional<unsigned> conditionField;

  /// A literal that becomes an attribute, and its values: "4|8", "0..15" or
  /// empty for any that is not negative.
  bool isImmediate = false;
  StringRef allowedValues;

  /// The type is that of the modifier `typeField`, if any, else `fixedType`.
  std::optional<unsigned> typeField;
  DataType fixedType = DataType::Pred;
  bool isDoubleWidth = false;
  /// A 32-bit or 64-bit address, whatever the type.
  bool isAddress = false;
  /// For an address: the modifier or the word that gives its state space.
  std::optional<unsigned> spaceField;
  StringRef fixedSpace;
  /// The length of a vector, as factors such as "*m*k/64"; empty for a scalar.
  StringRef length;

  bool allowsWiderRegister = false;
  bool allowsSink = false;

  /// Special registers and the names of variables are allowed.
  bool allowsSymbol = false;

  /// The attributes that hold `[a+offset]`, `-a` and `a.b0`.
  std::optional<unsigned> offsetField, negatedField, selectField;
  enum class Selector { None, Part, Mask, Lanes } selector = Selector::None;
  unsigned numLanes = 0;
  bool isSelectorOptional = false;

  bool allowsImmediate(int64_t value) const;
  /// Whether a Mask or Lanes selector can have these lanes, lowest first.
  bool allowsLanes(ArrayRef<int32_t> lanes) const;
};

/// One way to write an instruction.
struct Form {
  StringRef opcode;
  SmallVector<ModifierSlot, 0> slots;
  SmallVector<OperandSyntax, 0> operands;
  Requirement requirement;

  /// Whether the form has these modifiers and needs no others.
  bool accepts(const Modifiers &modifiers) const;
};

class InstructionSyntax {
public:
  struct FormText {
    StringRef syntax;
    Requirement requirement;
  };

  InstructionSyntax(StringRef opName, std::initializer_list<Field> arguments,
                    std::initializer_list<Field> results,
                    std::initializer_list<FormText> forms)
      : opName(opName), arguments(arguments), results(results),
        formTexts(forms) {}

  StringRef getOpName() const { return opName; }
  ArrayRef<Field> getArguments() const { return arguments; }
  ArrayRef<Field> getResults() const { return results; }
  std::optional<unsigned> findArgument(StringRef name) const;

  /// The first words of the forms.
  SmallVector<StringRef> getOpcodes() const;
  /// The forms, which are parsed when first needed.
  ArrayRef<Form> getForms() const;

private:
  StringRef opName;
  std::vector<Field> arguments, results;
  std::vector<FormText> formTexts;
  mutable std::vector<Form> forms;
  mutable std::once_flag formsAreParsed;
};

/// A form with its modifiers chosen, which fixes the types of its operands.
struct FormInstance {
  const InstructionSyntax *syntax;
  const Form *form;
  Modifiers modifiers;

  /// False if the operand depends on a modifier that is absent.
  bool has(const OperandSyntax &operand) const;
  /// The type of the operand, or of each of its elements.
  DataType getDataType(const OperandSyntax &operand) const;
  /// The number of elements; 0 for a scalar.
  unsigned getLength(const OperandSyntax &operand) const;
  /// The operand's MLIR type; not for addresses, which have two.
  Type getType(MLIRContext *context, const OperandSyntax &operand) const;
  /// The space that an address points into; none if it is generic.
  std::optional<StateSpace> getSpace(const OperandSyntax &operand) const;
  /// The opcode and modifiers as PTX writes them.
  std::string getMnemonic() const;
};

} // namespace mlir::ptx

#endif // PTX_DIALECT_PTX_IR_INSTRUCTIONSYNTAX_H
