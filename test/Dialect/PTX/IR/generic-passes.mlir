// RUN: ptx-opt --loop-invariant-code-motion %s | FileCheck %s --check-prefix=LICM
// RUN: ptx-opt --sccp --canonicalize %s | FileCheck %s --check-prefix=SCCP
// RUN: ptx-opt --symbol-dce %s | FileCheck %s --check-prefix=DCE --implicit-check-not=@unused

// LICM-LABEL: @loop
// LICM-NEXT: ptx.sreg tid
// LICM-NEXT: ptx.mul
// LICM-NEXT: scf.for
// LICM-NEXT: ptx.sreg clock
// LICM-NEXT: ptx.shfl
// LICM-NEXT: ptx.ld
ptx.func @loop(%n: i32, %p: i64) {
  scf.for %i = %n to %n step %n : i32 {
    %0 = ptx.sreg tid : i32
    %1 = ptx.sreg clock : i32
    %2 = ptx.mul<lo, u32>(%0, %n) : (i32, i32) -> i32
    %3 = ptx.shfl<idx>(%2, %n, %n, %n) : (i32, i32, i32, i32) -> i32
    %4 = ptx.ld<global, b32>(%p) : (i64) -> i32
  }
  ptx.ret
}

// LICM-LABEL: @simt_loop
// LICM-NEXT: simt.lane_id
// LICM-NEXT: simt.loop
// LICM-NEXT: simt.ballot
func.func @simt_loop(%p: i1) {
  simt.loop () : () -> () {
    %lane = simt.lane_id
    %votes = simt.ballot %p mask %lane
    simt.break_if %p
    simt.yield
  }
  return
}

// The argument is 1 on every edge that can be taken.
// SCCP-LABEL: @constant_around_a_loop
// SCCP-NEXT: %[[ONE:.*]] = ptx.constant 1 : i32
// SCCP-NOT: ptx.add
// SCCP: ptx.ret %[[ONE]]
ptx.func @constant_around_a_loop(%again: i1) -> i32 {
  %one = ptx.constant 1 : i32
  ptx.bra ^head(%one : i32)
^head(%x: i32):
  %same = ptx.setp<eq, u32>(%x, %one) : (i32, i32) -> i1
  ptx.cond_bra %same, ^latch(%x : i32), ^change
^change:
  %more = ptx.add<u32>(%x, %one) : (i32, i32) -> i32
  ptx.bra ^latch(%more : i32)
^latch(%y: i32):
  ptx.cond_bra %again, ^head(%y : i32), ^end
^end:
  ptx.ret %y : i32
}

// A table may call it with anything.
// DCE: @in_table
// SCCP-LABEL: @in_table
// SCCP-NEXT: ptx.ret %arg0
ptx.func private @in_table(%x: i32) -> i32 {
  ptx.ret %x : i32
}
ptx.variable global @table : <u64 align 8>
    {relocations = [#ptx.relocation<offset = 0, size = 8, symbol = @in_table>]}

ptx.func private @unused() {
  ptx.ret
}

ptx.func @caller() -> i32 {
  %one = ptx.constant 1 : i32
  %0 = ptx.call @in_table(%one) : (i32) -> i32
  ptx.ret %0 : i32
}
