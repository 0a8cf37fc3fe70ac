//===- ModuleOps.td - Functions and variables --------------*- tablegen -*-===//

#ifndef PTX_DIALECT_PTX_IR_MODULEOPS_TD
#define PTX_DIALECT_PTX_IR_MODULEOPS_TD

include "PTX/Dialect/PTX/IR/PTXDialect.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def PTX_FuncOp : PTX_Op<"func", [AutomaticAllocationScope, FunctionOpInterface,
                                 IsolatedFromAbove]> {
  let summary = "Kernel (`.entry`) or device function (`.func`)";
  let description = [{
    A `.reg` parameter is an argument, and a `.reg` result is a result. A
    `.param` parameter is an argument that holds the parameter's address and has
    a `ptx.param` attribute. A `.param` result is such an argument too, marked
    `isResult`, after all the inputs. Parameters are passed by value: the caller
    does not see a write to an input.

    A function without a body is defined elsewhere, or is an `.alias` of
    `aliasee`.
  }];
  let arguments = (ins
    SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
    OptionalAttr<StrAttr>:$sym_visibility,
    OptionalAttr<DictArrayAttr>:$arg_attrs,
    OptionalAttr<DictArrayAttr>:$res_attrs,
    UnitAttr:$kernel, OptionalAttr<PTX_Linkage>:$linkage, UnitAttr:$noreturn,
    OptionalAttr<FlatSymbolRefAttr>:$aliasee,
    // The tuning directives, by name. Each is an array of i32.
    OptionalAttr<DictionaryAttr>:$directives);
  let regions = (region AnyRegion:$body);
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins "StringRef":$name, "FunctionType":$type)>];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    /// Describes argument `index` if it is a `.param`; null for a `.reg`.
    ParamAttr getParam(unsigned index);
    /// The numbers of a directive such as "reqntid", "maxntid" or "maxnreg", as
    /// many as were written; null if the function lacks the directive.
    DenseI32ArrayAttr getDirective(StringRef name);

    Region *getCallableRegion() { return isExternal() ? nullptr : &getBody(); }
    ArrayRef<Type> getArgumentTypes() { return getFunctionType().getInputs(); }
    ArrayRef<Type> getResultTypes() { return getFunctionType().getResults(); }
    bool isDeclaration() { return isExternal(); }
  }];
}

def PTX_VariableOp : PTX_Op<"variable", [
    Symbol, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Variable that outlives function calls";
  let description = [{
    A variable at module scope, or a `.global`, `.const` or `.shared` variable of
    a function, which is named `function.variable`. An `extern` `.shared` array
    without a size is the dynamic shared memory.

    `initializer` holds the first bytes; the rest are zero. `relocations` lists
    the addresses to be written over them. `fields` holds the initializer of a
    texture, sampler or surface.
  }];
  let arguments = (ins
    SymbolNameAttr:$sym_name, PTX_StateSpace:$space, PTX_LayoutAttr:$layout,
    OptionalAttr<StrAttr>:$sym_visibility, OptionalAttr<PTX_Linkage>:$linkage,
    OptionalAttr<DenseI8ArrayAttr>:$initializer,
    OptionalAttr<TypedArrayAttrBase<PTX_RelocationAttr, "relocations">>
        :$relocations,
    OptionalAttr<DictionaryAttr>:$fields, UnitAttr:$managed);
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins "StringRef":$name, "StateSpace":$space,
                                 "LayoutAttr":$layout)>];
  let assemblyFormat = [{
    (`linkage` $linkage^)? $space $sym_name `:` $layout attr-dict
  }];
  let hasVerifier = 1;
}

def PTX_AddressOfOp : PTX_Op<"address_of", [
    Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Address of a `ptx.variable`, in its own space, or of a function";
  let arguments = (ins FlatSymbolRefAttr:$symbol);
  let results = (outs PTX_Address:$result);
  let assemblyFormat = "$symbol attr-dict `:` type($result)";
}

def PTX_FrameVariableOp : PTX_Op<"frame_variable"> {
  let summary = "Address of a function's own `.local` or `.param` variable";
  let description = [{
    Each call of the function has its own copy. The importer puts these ops in
    the entry block, whatever scope declared them.
  }];
  let arguments = (ins StrAttr:$name, PTX_StateSpace:$space,
                       PTX_LayoutAttr:$layout);
  let results = (outs Res<PTX_Address, "",
                          [MemAlloc<AutomaticAllocationScopeResource>]>:$result);
  let assemblyFormat = "$space $name $layout attr-dict `:` type($result)";
  let hasVerifier = 1;
}

def PTX_PragmaOp : PTX_Op<"pragma"> {
  let summary = "`.pragma`, in a module or a block";
  let description = [{
    `nounroll` applies to the loop whose header holds it; in the entry block or
    the module, to every loop there.
  }];
  let arguments = (ins StrAttr:$text);
  let assemblyFormat = "$text attr-dict";
}

#endif // PTX_DIALECT_PTX_IR_MODULEOPS_TD
