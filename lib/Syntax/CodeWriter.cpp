//===- CodeWriter.cpp - Registers and statements --------------------------===//

#include "CodeWriter.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::ptx;

unsigned ptx::getPartWidth(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  if (!vector ||
      (isa<FloatType>(vector.getElementType()) && getBitWidth(type) == 32))
    return getBitWidth(type);
  return vector.getElementTypeBitWidth();
}

std::string ptx::spellLiteral(uint64_t bits, DataType type) {
  if (type == DataType::F32)
    return "0f" + llvm::utohexstr(bits, /*LowerCase=*/false, 8);
  if (type == DataType::F64)
    return "0d" + llvm::utohexstr(bits, /*LowerCase=*/false, 16);
  if (isSigned(type))
    return std::to_string(llvm::SignExtend64(bits, getBitWidth(type)));
  return llvm::isUInt<16>(bits) ? std::to_string(bits)
                                : "0x" + llvm::utohexstr(bits);
}

static std::string getTypeName(unsigned width) {
  return width == 1 ? ".pred" : ".b" + std::to_string(width);
}

static unsigned getNumParts(Type type) {
  return getBitWidth(type) / getPartWidth(type);
}

std::string ptx::declareWholeRegister(Type type, StringRef name) {
  unsigned count = getNumParts(type);
  return llvm::formatv(".reg {0}{1} {2}",
                       count == 1 ? "" : ".v" + std::to_string(count) + " ",
                       getTypeName(getPartWidth(type)), name);
}

Parts ptx::getMembers(Type type, StringRef name) {
  unsigned count = getNumParts(type);
  Parts parts;
  for (unsigned index = 0; index < count; ++index)
    parts.push_back(Part::getRegister(
        getPartWidth(type),
        count == 1 ? name.str() : name.str() + '.' + "xyzw"[index % 4]));
  return parts;
}

std::string CodeWriter::getRegisterStem(unsigned width) const {
  // By the logarithm of the width.
  static constexpr StringLiteral stems[] = {"p",  "",  "",   "rb",
                                            "rs", "r", "rd", "rq"};
  return prefix + stems[llvm::Log2_32(width)].str();
}

Part CodeWriter::createRegister(unsigned width) {
  return Part::getRegister(width, getRegisterStem(width) +
                                      std::to_string(numRegisters[width]++));
}

Parts CodeWriter::createRegisters(Type type) {
  Parts parts;
  for (unsigned count = getNumParts(type); count != 0; --count)
    parts.push_back(createRegister(getPartWidth(type)));
  return parts;
}

std::string CodeWriter::createName(StringRef stem) {
  return (prefix + stem + Twine(numNames++)).str();
}

void CodeWriter::printRegisters(raw_ostream &os) const {
  for (auto [width, count] : numRegisters)
    os << "\t.reg " << getTypeName(width) << ' ' << getRegisterStem(width)
       << '<' << count << ">;\n";
}

void CodeWriter::emitGuarded(const Part &predicate, bool isNegated,
                             function_ref<void()> emitBody) {
  std::string name = toRegister(predicate).name;
  size_t start = lines.size();
  emitBody();
  if (lines.size() == start + 1 && StringRef(lines.back()).starts_with("\t")) {
    lines.back().insert(1, (isNegated ? "@!" : "@") + name + " ");
  } else if (lines.size() != start) {
    std::string skip = createName("skip");
    lines.insert(
        std::next(lines.begin(), static_cast<ptrdiff_t>(start)),
        llvm::formatv("\t@{0}{1} bra {2};", isNegated ? "" : "!", name, skip));
    emitLine(skip + ":");
  }
}

void CodeWriter::move(const Part &to, const Part &from) {
  std::string source = from.kind == Part::Literal
                           ? spellLiteral(from.bits, DataType::B64)
                           : from.name;
  // There is no `mov.b8`.
  std::string opcode =
      to.width == 8 ? "cvt.u8.u8" : "mov" + getTypeName(to.width);
  emit(opcode + " " + to.name + ", " + source);
}

void CodeWriter::copy(ArrayRef<Part> to, ArrayRef<Part> from) {
  llvm::StringSet<> overwritten;
  Parts sources(from);
  for (auto [target, source] : llvm::zip_equal(to, sources)) {
    if (source.isSameRegister(target))
      continue;
    if (source.kind == Part::Register && overwritten.contains(source.name)) {
      Part saved = createRegister(source.width);
      move(saved, source);
      source = saved;
    }
    overwritten.insert(target.name);
  }
  for (auto [target, source] : llvm::zip_equal(to, sources))
    if (!source.isSameRegister(target))
      move(target, source);
}

Part CodeWriter::toRegister(const Part &part) {
  if (part.kind == Part::Register)
    return part;
  Part reg = createRegister(part.width);
  move(reg, part);
  return reg;
}

Parts CodeWriter::regroup(ArrayRef<Part> parts, unsigned width) {
  unsigned oldWidth = parts.front().width;
  if (oldWidth == width)
    return Parts(parts);
  // One `mov` packs or unpacks at most four parts.
  constexpr unsigned maxCount = 4;
  Parts result;
  if (oldWidth < width) {
    unsigned count = std::min(width / oldWidth, maxCount);
    for (; !parts.empty(); parts = parts.drop_front(count)) {
      std::string list = spellList(parts.take_front(count));
      result.push_back(createRegister(oldWidth * count));
      emit("mov" + getTypeName(oldWidth * count) + " " + result.back().name +
           ", " + list);
    }
    return regroup(result, width);
  }
  unsigned count = std::min(oldWidth / width, maxCount);
  for (const Part &part : parts) {
    std::string source = toRegister(part).name;
    for (unsigned index = 0; index < count; ++index)
      result.push_back(createRegister(oldWidth / count));
    emit("mov" + getTypeName(oldWidth) + " " +
         spellList(ArrayRef(result).take_back(count)) + ", " + source);
  }
  return regroup(result, width);
}

std::string CodeWriter::spell(const Part &part, DataType type) {
  bool hasLiterals =
      type == DataType::F32 || type == DataType::F64 ||
      (isInteger(type) && type != DataType::U16x2 && type != DataType::S16x2);
  return part.kind == Part::Literal && hasLiterals
             ? spellLiteral(part.bits, type)
             : toRegister(part).name;
}

std::string CodeWriter::spellList(ArrayRef<Part> parts) {
  SmallVector<std::string> names;
  for (const Part &part : parts)
    names.push_back(toRegister(part).name);
  return "{" + llvm::join(names, ", ") + "}";
}
