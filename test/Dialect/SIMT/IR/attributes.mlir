// RUN: ptx-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{'simt.local_bytes' must be an i64 that is not negative}}
func.func @k() attributes {simt.kernel = #simt.kernel<parameters = []>, simt.local_bytes = "lots"} {
  return
}

// -----

// expected-error @below {{'simt.scratch_bytes' must be an i64 that is not negative}}
func.func @k() attributes {simt.kernel = #simt.kernel<parameters = []>, simt.scratch_bytes = -16} {
  return
}

// -----

// expected-error @below {{'simt.local_bytes' must be on a kernel}}
func.func @f() attributes {simt.local_bytes = 16} {
  return
}

// -----

// expected-error @below {{'simt.hidden_arguments' must be an array of #simt.hidden_kind}}
func.func @k() attributes {simt.kernel = #simt.kernel<parameters = []>, simt.hidden_arguments = ["status"]} {
  return
}

// -----

func.func @f() {
  // expected-error @below {{has the unknown attribute 'simt.shard_only'}}
  simt.barrier {simt.shard_only}
  return
}

// -----

func.func @f() {
  // expected-error @below {{'simt.shared_only' must be on a 'simt.barrier'}}
  simt.fence <acq_rel> <block> {simt.shared_only}
  return
}

// -----

func.func @f(%mask: i32) {
  // expected-error @below {{'simt.meets' must be a string}}
  simt.warp_barrier mask %mask {simt.meets}
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{'simt.grain' must be an i32}}
  %y = arith.negf %x {simt.grain = -60} : f32
  return
}

// -----

func.func @f() {
  // expected-error @below {{'simt.unconverged' must be on a convergent op}}
  %lane = simt.lane_id {simt.unconverged}
  return
}

// -----

// expected-error @below {{'simt.warps_legalized' must be true or false}}
module attributes {simt.warps_legalized} {
}
