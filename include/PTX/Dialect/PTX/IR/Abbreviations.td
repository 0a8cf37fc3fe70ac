//===- Abbreviations.td - Recurring parts of forms ---------*- tablegen -*-===//
//
// `word@78/90` is a modifier that needs PTX 7.8 and sm_90.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_DIALECT_PTX_IR_ABBREVIATIONS_TD
#define PTX_DIALECT_PTX_IR_ABBREVIATIONS_TD

// Each entry may use the entries after it.
defvar PTX_Abbreviations = [
  ["<scalar>", "b8|<bits>|b128@83/70|<any_int>|f32|f64"],
  ["<any_int>", "u8|s8|<int>"],
  ["<carry_type>", "<int32>|u64@43/20|s64@43/20"],
  ["<set_type>", "<int32>|f32|f16@42/53|bf16@78/90"],
  ["<int>", "u16|u32|u64|s16|s32|s64"],
  ["<int32>", "u32|s32"],
  ["<bits>", "b16|b32|b64"],
  ["<half>", "f16|f16x2"],
  ["<bhalf>", "bf16|bf16x2"],

  ["<rnd>", "rn|rz|rm|rp"],
  ["<irnd>", "rni|rzi|rmi|rpi"],
  ["<unsigned_cmp>", "<signed_cmp>|lo|ls|hi|hs"],
  ["<float_cmp>", "<signed_cmp>|equ|neu|ltu|leu|gtu|geu|num|nan"],
  ["<signed_cmp>", "eq|ne|lt|le|gt|ge"],

  ["<window>", "global|local|<shared>|<cluster>|const@31|param@77/70|"
               "param::entry@83/70"],
  ["<shared>", "shared|shared::cta@78"],
  ["<cluster>", "shared::cluster@78/90"],
  ["<scope>", "cta|gpu|sys|cluster@78/90"],
  ["<atomic_scope>", "cta@50/60|gpu@50/60|sys@50/60|cluster@78/90"],

  ["<l1>", "L1::evict_normal@74/70|L1::evict_unchanged@74/70|"
           "L1::evict_first@74/70|L1::evict_last@74/70|L1::no_allocate@74/70"],
  ["<l2>", "L2::evict_normal|L2::evict_first|L2::evict_last"],
  ["<l2_second>", "L2::evict_first|L2::evict_unchanged"],
  ["<prefetch>", "L2::64B@74/75|L2::128B@74/75|L2::256B@74/80"],
  ["<hint>", "L2::cache_hint@74/80"],
  ["<policy>", "cache_policy:b64?cache_hint"],

  ["<wmma_shape>", "m16n16k16|m8n32k16@61|m32n8k16@61"],
  ["<complete>", "mbarrier::complete_tx::bytes"],
  ["<cta_group>", "cta_group::1|cta_group::2"],
  ["<up_to_x32>", "x1|x2|x4|x8|x16|x32"],
  ["<image_query>", "width|height|depth|channel_data_type@21|channel_order@21|"
                    "array_size@41"],
];

#endif // PTX_DIALECT_PTX_IR_ABBREVIATIONS_TD
