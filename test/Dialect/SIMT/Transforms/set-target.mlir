// RUN: ptx-opt %s --simt-set-target='profile=opencl fields=max_threads=128' | FileCheck %s
// RUN: not ptx-opt %s --simt-set-target='fields=subgroup_size=3' 2>&1 | FileCheck %s --check-prefix=BAD

// The profile, then the module's own fields, then the option.
// CHECK: generic_pointers = true
// CHECK-SAME: max_threads = 128
// CHECK-SAME: subgroup_size = 64
// BAD: error: bad value for target field 'subgroup_size'
module attributes {simt.target = {max_threads = 256, subgroup_size = 64}} {}
