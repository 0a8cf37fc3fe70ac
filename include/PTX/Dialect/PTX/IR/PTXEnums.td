//===- PTXEnums.td - PTX's types and modifiers -------------*- tablegen -*-===//

#ifndef PTX_DIALECT_PTX_IR_PTXENUMS_TD
#define PTX_DIALECT_PTX_IR_PTXENUMS_TD

include "PTX/Dialect/PTX/IR/Modifier.td"

def PTX_DataType : PTX_Enum<"DataType", "PTX type", [
  "pred", "b8", "b16", "b32", "b64", "b128", "u8", "u16", "u32", "u64",
  "s8", "s16", "s32", "s64", "f16", "BF16=bf16", "f32", "f64",
  "f16x2", "BF16x2=bf16x2", "f32x2", "u16x2", "s16x2", "TF32=tf32",
  "E4M3=e4m3", "E5M2=e5m2", "E2M3=e2m3", "E3M2=e3m2", "E2M1=e2m1",
  "UE8M0=ue8m0", "UE4M3=ue4m3",
  "E4M3x2=e4m3x2", "E5M2x2=e5m2x2", "E2M3x2=e2m3x2", "E3M2x2=e3m2x2",
  "E2M1x2=e2m1x2", "UE8M0x2=ue8m0x2",
  "E4M3x4=e4m3x4", "E5M2x4=e5m2x4", "E2M3x4=e2m3x4", "E3M2x4=e3m2x4",
  "E2M1x4=e2m1x4", "u4", "s4", "u2", "s2", "b1",
  "TexRef=texref", "SamplerRef=samplerref", "SurfRef=surfref"]>;

// `.shared::cta` is Shared; `.param::entry` and `.param::func` are Param. An
// instruction without a space takes a generic address.
def PTX_StateSpace : PTX_Enum<"StateSpace", "state space", [
  "global", "const", "local", "param", "shared",
  "SharedCluster=shared::cluster"]>;

def PTX_Linkage : PTX_Enum<"Linkage", "linkage", [
  "visible", "extern", "weak", "common"]>;

def PTX_Rounding : PTX_Enum<"Rounding", "rounding mode", [
  "rn", "rz", "rm", "rp", "rna", "rs", "rni", "rzi", "rmi", "rpi"]>;

def PTX_MulMode : PTX_Enum<"MulMode", "part of a product", [
  "lo", "hi", "wide"]>;

def PTX_ClampMode : PTX_Enum<"ClampMode", "treatment of large amounts", [
  "clamp", "wrap"]>;

def PTX_ShiftDirection : PTX_Enum<"ShiftDirection", "direction of a shift", [
  "Left=l", "Right=r"]>;

def PTX_PermuteMode : PTX_Enum<"PermuteMode", "byte permutation", [
  "f4e", "b4e", "rc8", "ecl", "ecr", "rc16"]>;

def PTX_Comparison : PTX_Enum<"Comparison", "comparison", [
  "eq", "ne", "lt", "le", "gt", "ge", "lo", "ls", "hi", "hs",
  "equ", "neu", "ltu", "leu", "gtu", "geu", "num", "nan"]>;

def PTX_BoolOp : PTX_Enum<"BoolOp", "Boolean operation", ["and", "or", "xor"]>;

def PTX_FloatClass : PTX_Enum<"FloatClass", "class of floats", [
  "finite", "infinite", "number", "NotANumber=notanumber", "normal",
  "subnormal"]>;

def PTX_VectorSize : PTX_Enum<"VectorSize", "vector size", ["v2", "v4", "v8"]>;

def PTX_MemoryOrder : PTX_Enum<"MemoryOrder", "memory ordering", [
  "weak", "volatile", "relaxed", "acquire", "release", "AcqRel=acq_rel",
  "sc"]>;

def PTX_Scope : PTX_Enum<"Scope", "set of threads", [
  "cta", "cluster", "gpu", "sys"]>;

def PTX_CacheOperator : PTX_Enum<"CacheOperator", "cache operator", [
  "ca", "cg", "cs", "lu", "cv", "wb", "wt"]>;

def PTX_L1Eviction : PTX_Enum<"L1Eviction", "L1 eviction priority", [
  "Normal=L1::evict_normal", "Unchanged=L1::evict_unchanged",
  "First=L1::evict_first", "Last=L1::evict_last",
  "NoAllocate=L1::no_allocate"]>;

def PTX_L2Eviction : PTX_Enum<"L2Eviction", "L2 eviction priority", [
  "Normal=L2::evict_normal", "Unchanged=L2::evict_unchanged",
  "First=L2::evict_first", "Last=L2::evict_last"]>;

def PTX_PrefetchSize : PTX_Enum<"PrefetchSize", "size to prefetch", [
  "Bytes64=L2::64B", "Bytes128=L2::128B", "Bytes256=L2::256B"]>;

def PTX_CacheLevel : PTX_Enum<"CacheLevel", "cache level", ["L1", "L2"]>;

// Shared by atom, red, redux, bar.red and the video instructions.
def PTX_Reduction : PTX_Enum<"Reduction", "way to combine values", [
  "add", "min", "max", "and", "or", "xor", "inc", "dec", "exch", "cas",
  "popc"]>;

def PTX_Proxy : PTX_Enum<"Proxy", "memory proxy", [
  "alias", "async", "AsyncGeneric=async::generic",
  "TensorMapGeneric=tensormap::generic"]>;

def PTX_FenceRestriction : PTX_Enum<"FenceRestriction", "what a fence orders", [
  "MbarrierInit=mbarrier_init", "SharedCta=sync_restrict::shared::cta",
  "SharedCluster=sync_restrict::shared::cluster"]>;

def PTX_GridAction : PTX_Enum<"GridAction", "action on dependent grids", [
  "LaunchDependents=launch_dependents", "wait"]>;

def PTX_ShuffleMode : PTX_Enum<"ShuffleMode", "choice of source lane", [
  "up", "down", "bfly", "idx"]>;

def PTX_VoteMode : PTX_Enum<"VoteMode", "kind of vote", [
  "all", "any", "uni", "ballot"]>;

def PTX_MatrixShape : PTX_Enum<"MatrixShape", "matrix shape", [
  "M8N8=m8n8", "M8N16=m8n16", "M16N8=m16n8", "M16N16=m16n16",
  "M8N8K4=m8n8k4", "M8N8K16=m8n8k16", "M8N8K32=m8n8k32", "M8N8K128=m8n8k128",
  "M16N8K4=m16n8k4", "M16N8K8=m16n8k8", "M16N8K16=m16n8k16",
  "M16N8K32=m16n8k32", "M16N8K64=m16n8k64", "M16N8K128=m16n8k128",
  "M16N8K256=m16n8k256", "M16N16K8=m16n16k8", "M16N16K16=m16n16k16",
  "M8N32K16=m8n32k16", "M32N8K16=m32n8k16"]>;

def PTX_MatrixLayout : PTX_Enum<"MatrixLayout", "matrix layout", [
  "row", "col"]>;

def PTX_MatrixRole : PTX_Enum<"MatrixRole", "matrix in d = a * b + c", [
  "a", "b", "c"]>;

def PTX_MatrixCount : PTX_Enum<"MatrixCount", "number of matrices", [
  "x1", "x2", "x4", "x8", "x16", "x32", "x64", "x128"]>;

def PTX_PackedFormat : PTX_Enum<"PackedFormat", "padded source format", [
  "B6x16=b6x16_p32", "B4x16=b4x16_p64"]>;

def PTX_WordPart : PTX_Enum<"WordPart", "byte or half of a word", [
  "b0", "b1", "b2", "b3", "h0", "h1"]>;

def PTX_VideoScale : PTX_Enum<"VideoScale", "final right shift", [
  "shr7", "shr15"]>;

def PTX_SpecialRegister : PTX_Enum<"SpecialRegister", "special register", [
  "tid", "ntid", "ctaid", "nctaid", "laneid", "warpid", "nwarpid", "smid",
  "nsmid", "gridid", "LanemaskEq=lanemask_eq", "LanemaskLe=lanemask_le",
  "LanemaskLt=lanemask_lt", "LanemaskGe=lanemask_ge", "LanemaskGt=lanemask_gt",
  "clock", "ClockHi=clock_hi", "clock64", "globaltimer",
  "GlobaltimerLo=globaltimer_lo", "GlobaltimerHi=globaltimer_hi",
  "TotalSmemSize=total_smem_size", "DynamicSmemSize=dynamic_smem_size",
  "AggrSmemSize=aggr_smem_size", "IsExplicitCluster=is_explicit_cluster",
  "clusterid", "nclusterid", "ClusterCtaid=cluster_ctaid",
  "ClusterNctaid=cluster_nctaid", "ClusterCtarank=cluster_ctarank",
  "ClusterNctarank=cluster_nctarank", "envreg", "pm", "Pm64=pm_64",
  "ReservedSmemOffsetBegin=reserved_smem_offset_begin",
  "ReservedSmemOffsetEnd=reserved_smem_offset_end",
  "ReservedSmemOffsetCap=reserved_smem_offset_cap",
  "ReservedSmemOffset=reserved_smem_offset",
  "CurrentGraphExec=current_graph_exec"]>;

#endif // PTX_DIALECT_PTX_IR_PTXENUMS_TD
