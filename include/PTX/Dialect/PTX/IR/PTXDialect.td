//===- PTXDialect.td - The PTX dialect ---------------------*- tablegen -*-===//
//
// The dialect, its register type and its attributes.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_DIALECT_PTX_IR_PTXDIALECT_TD
#define PTX_DIALECT_PTX_IR_PTXDIALECT_TD

include "PTX/Dialect/PTX/IR/PTXEnums.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def PTX_Dialect : Dialect {
  let name = "ptx";
  let cppNamespace = "::mlir::ptx";
  let summary = "NVIDIA's Parallel Thread Execution language";
  let description = [{
    One op for each PTX instruction, taking and giving values, and the few ops
    that spell out what PTX leaves implicit: registers, guards and casts.
    A PTX file is a `builtin.module` with the attributes `ptx.version`,
    `ptx.target` and `ptx.address_size`.
  }];
  let hasConstantMaterializer = 1;
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
  let extraClassDeclaration = [{
    /// On the module: `.version`, as ten times the number (i32).
    static constexpr llvm::StringLiteral versionAttrName = "ptx.version";
    /// On the module: the words of `.target` (array of strings).
    static constexpr llvm::StringLiteral targetAttrName = "ptx.target";
    /// On the module: `.address_size` (i32).
    static constexpr llvm::StringLiteral addressSizeAttrName =
        "ptx.address_size";
    /// On an argument that is the address of a `.param` (ParamAttr).
    static constexpr llvm::StringLiteral paramAttrName = "ptx.param";
  }];
}

class PTX_Op<string mnemonic, list<Trait> traits = []>
    : Op<PTX_Dialect, mnemonic, traits>;

def PTX_Value : Type<CPred<"::mlir::ptx::isValueType($_self)">,
                     "integer, float or vector that PTX registers can hold">;
def PTX_Address : AnyTypeOf<[I32, I64]>;

def PTX_RegisterType : TypeDef<PTX_Dialect, "Register"> {
  let mnemonic = "reg";
  let summary = "register";
  let description = "A slot that holds one value, as in `!ptx.reg<f32>`.";
  let parameters = (ins PTX_Value:$valueType);
  let builders = [TypeBuilderWithInferredContext<(ins "Type":$valueType), [{
    return $_get(valueType.getContext(), valueType);
  }]>];
  let assemblyFormat = "`<` $valueType `>`";
}

def PTX_LayoutAttr : AttrDef<PTX_Dialect, "Layout"> {
  let mnemonic = "layout";
  let summary = "type, extents and alignment of a variable";
  let description = [{
    `.align 16 .v2 .f32 x[3][4]` has the layout `<f32 v 2 [3, 4] align 16>`.
    The first extent is 0 for an array without a size.
  }];
  let parameters = (ins
    EnumParameter<PTX_DataType>:$elementType,
    DefaultValuedParameter<"unsigned", "1">:$vectorWidth,
    OptionalArrayRefParameter<"int64_t">:$extents,
    "uint64_t":$alignment);
  let assemblyFormat = [{
    `<` $elementType (`v` $vectorWidth^)? (` ` `[` $extents^ `]`)?
    `align` $alignment `>`
  }];
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    /// The size in bytes; 0 for an array without a size.
    uint64_t getSize() const;
    bool isUnsized() const {
      return !getExtents().empty() && getExtents().front() == 0;
    }
  }];
}

def PTX_ParamAttr : AttrDef<PTX_Dialect, "Param"> {
  let mnemonic = "param";
  let summary = "parameter or result in the .param space";
  let description = [{
    Marks an argument as the address of a `.param` variable. `isResult` tells a
    function's result from its input. The last three fields are `.ptr`.
  }];
  let parameters = (ins
    StringRefParameter<>:$name,
    PTX_LayoutAttr:$layout,
    DefaultValuedParameter<"bool", "false">:$isResult,
    DefaultValuedParameter<"bool", "false">:$isPointer,
    OptionalParameter<"std::optional<StateSpace>">:$pointeeSpace,
    DefaultValuedParameter<"uint64_t", "0">:$pointeeAlignment);
  let assemblyFormat = [{
    `<` $name `` `,` $layout
    (`,` struct($isResult, $isPointer, $pointeeSpace, $pointeeAlignment)^)? `>`
  }];
}

def PTX_RelocationAttr : AttrDef<PTX_Dialect, "Relocation"> {
  let mnemonic = "relocation";
  let summary = "address within an initializer";
  let description = [{
    The `size` bytes at `offset` hold `(symbol + addend) >> 8 * firstByte`. The
    address is generic if `generic` is set, else in the symbol's own space.
  }];
  let parameters = (ins
    "uint64_t":$offset, "unsigned":$size, "FlatSymbolRefAttr":$symbol,
    DefaultValuedParameter<"int64_t", "0">:$addend,
    DefaultValuedParameter<"bool", "false">:$generic,
    DefaultValuedParameter<"unsigned", "0">:$firstByte);
  let assemblyFormat = "`<` struct(params) `>`";
}

#endif // PTX_DIALECT_PTX_IR_PTXDIALECT_TD
