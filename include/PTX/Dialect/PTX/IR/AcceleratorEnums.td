//===- AcceleratorEnums.td - Modifiers of NVIDIA's units ---*- tablegen -*-===//
//
// The modifiers that only textures, tensor copies and the newer tensor cores
// have.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_DIALECT_PTX_IR_ACCELERATORENUMS_TD
#define PTX_DIALECT_PTX_IR_ACCELERATORENUMS_TD

include "PTX/Dialect/PTX/IR/Modifier.td"

def PTX_Geometry : PTX_Enum<"Geometry", "shape of an image or a tensor", [
  "D1=1d", "D2=2d", "D3=3d", "D4=4d", "D5=5d", "ArrayD1=a1d", "ArrayD2=a2d",
  "cube", "ArrayCube=acube", "Multisample=2dms", "ArrayMultisample=a2dms"]>;

def PTX_MipmapMode : PTX_Enum<"MipmapMode", "choice of detail", [
  "base", "level", "grad"]>;

def PTX_Channel : PTX_Enum<"Channel", "colour channel", ["r", "g", "b", "a"]>;

def PTX_ImageQuery : PTX_Enum<"ImageQuery", "property of an image", [
  "width", "height", "depth", "ChannelDataType=channel_data_type",
  "ChannelOrder=channel_order", "NormalizedCoords=normalized_coords",
  "ArraySize=array_size", "NumMipmapLevels=num_mipmap_levels",
  "NumSamples=num_samples", "ForceUnnormalized=force_unnormalized_coords",
  "FilterMode=filter_mode", "AddrMode0=addr_mode_0", "AddrMode1=addr_mode_1",
  "AddrMode2=addr_mode_2", "MemoryLayout=memory_layout"]>;

def PTX_SurfaceFormat : PTX_Enum<"SurfaceFormat", "unit of addressing", [
  "Bytes=b", "Samples=p"]>;

def PTX_BoundsMode : PTX_Enum<"BoundsMode", "handling of bad coordinates", [
  "trap", "clamp", "zero"]>;

def PTX_TensorMode : PTX_Enum<"TensorMode", "way to traverse a tensor", [
  "tile", "Gather4=tile::gather4", "Scatter4=tile::scatter4", "im2col",
  "Im2colW=im2col::w", "Im2colW128=im2col::w::128",
  "Im2colNoOffsets=im2col_no_offs"]>;

def PTX_TensorMapField : PTX_Enum<"TensorMapField", "field of a tensor map", [
  "GlobalAddress=global_address", "rank", "BoxDim=box_dim",
  "GlobalDim=global_dim", "GlobalStride=global_stride",
  "ElementStride=element_stride", "elemtype",
  "InterleaveLayout=interleave_layout", "SwizzleMode=swizzle_mode",
  "SwizzleAtomicity=swizzle_atomicity", "FillMode=fill_mode"]>;

def PTX_CtaGroup : PTX_Enum<"CtaGroup", "number of blocks that cooperate", [
  "One=cta_group::1", "Two=cta_group::2"]>;

def PTX_CancelQuery : PTX_Enum<"CancelQuery", "part of a response", [
  "IsCanceled=is_canceled", "FirstCtaid=get_first_ctaid",
  "FirstCtaidX=get_first_ctaid::x", "FirstCtaidY=get_first_ctaid::y",
  "FirstCtaidZ=get_first_ctaid::z"]>;

def PTX_Precision : PTX_Enum<"Precision", "precision of a sum", [
  "F16=acc::f16", "F32=acc::f32"]>;

def PTX_Sparsity : PTX_Enum<"Sparsity", "kind of sparse metadata", [
  "Any=sp", "Ordered=sp::ordered_metadata"]>;

def PTX_ProductKind : PTX_Enum<"ProductKind", "family of input types", [
  "F16=kind::f16", "TF32=kind::tf32", "I8=kind::i8", "F8F6F4=kind::f8f6f4",
  "MxF8F6F4=kind::mxf8f6f4", "MxF4=kind::mxf4", "MxF4NvF4=kind::mxf4nvf4"]>;

def PTX_ScaleSize : PTX_Enum<"ScaleSize", "size of a scale vector", [
  "X1=scale_vec::1X", "X2=scale_vec::2X", "X4=scale_vec::4X", "block16",
  "block32"]>;

def PTX_WarpgroupShape : PTX_Enum<"WarpgroupShape", "matrix shape",
  !listflatten(!foreach(k, [8, 16, 32, 64, 256], !foreach(n, !range(8, 257, 8),
    "M64N" # n # "K" # k # "=m64n" # n # "k" # k)))>;

def PTX_TensorShape : PTX_Enum<"TensorShape", "lanes and bits to move",
  !foreach(shape, ["16x64b", "16x128b", "16x256b", "32x32b", "16x32bx2",
                   "128x256b", "4x256b", "128x128b", "64x128b", "32x128b"],
           "Shape" # shape # "=" # shape)>;

def PTX_WarpMulticast : PTX_Enum<"WarpMulticast", "warps that share data", [
  "Alternate=warpx2::02_13", "Adjacent=warpx2::01_23", "All=warpx4"]>;

def PTX_Collector : PTX_Enum<"Collector", "use of a collector buffer",
  !listflatten(!foreach(buffer, ["a", "b0", "b1", "b2", "b3"],
    !foreach(use, ["fill", "use", "lastuse", "discard"],
      !toupper(buffer) # use # "=collector::" # buffer # "::" # use)))>;

def PTX_TensorWait : PTX_Enum<"TensorWait", "accesses to wait for", [
  "Loads=wait::ld", "Stores=wait::st"]>;

def PTX_TensorFence : PTX_Enum<"TensorFence", "side of a synchronization", [
  "Before=fence::before_thread_sync", "After=fence::after_thread_sync"]>;

#endif // PTX_DIALECT_PTX_IR_ACCELERATORENUMS_TD
