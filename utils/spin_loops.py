"""The locks and polls that random_control_flow.py puts in its kernels.

They may change the registers `s`, `t` and `p`. `work` points to the block's
zeroed words: a lock, a counter, and from FLAGS on, flags.
"""

FLAGS = 8

ADD = ("fence.acq_rel.gpu; ld.volatile.global.u32 s, [tally]; add.u32 s, s, {value}; "
       "st.volatile.global.u32 [tally], s; fence.acq_rel.gpu; ")
RETRY = "setp.ne.u32 p, t, 0; @p bra {label}; "
UNLOCK = "atom.global.exch.b32 t, [work], 0;"

# Ways to add `value` to the word at `tally`.
UPDATES = [
    "{label}: atom.global.cas.b32 t, [work], 0, 1; " + RETRY + ADD + UNLOCK,
    "{label}: atom.global.exch.b32 t, [work], 1; " + RETRY + ADD + UNLOCK,
    "{label}: atom.global.max.u32 t, [work], 1; " + RETRY + ADD
    + "st.release.gpu.global.u32 [work], 0;",
    "{label}: atom.global.or.b32 t, [work], 1; " + RETRY + ADD
    + "red.global.and.b32 [work], 0;",
    # A semaphore, which a thread that fails gives back.
    "{label}: ld.volatile.global.u32 t, [work]; " + RETRY
    + "atom.global.add.u32 t, [work], 1; setp.ne.u32 p, t, 0; "
    "@p red.global.add.u32 [work], -1; @p bra {label}; " + ADD
    + "red.global.add.u32 [work], -1;",
    # The form that worked before sm_70, with the section inside the loop.
    "{label}: atom.global.cas.b32 t, [work], 0, 1; setp.ne.u32 p, t, 0; "
    "@p bra {label}_end; " + ADD + "atom.global.exch.b32 s, [work], 0; "
    "{label}_end: " + RETRY,
]
# A lock-free retry would not exclude the others, so it counts in a word of its own.
UPDATES.append(
    "ld.volatile.global.u32 s, [work+4]; {label}_again: add.u32 t, s, 1; "
    "atom.global.cas.b32 t, [work+4], s, t; setp.ne.u32 p, t, s; mov.b32 s, t; "
    "@p bra {label}_again; " + UPDATES[0])

# Ways to read the flag at `address` plus `offset` into `t`.
POLLS = [
    "ld.volatile.global.u32 t, [address+{offset}];",
    "ld.acquire.gpu.global.u32 t, [address+{offset}];",
    "atom.global.or.b32 t, [address+{offset}], 0;",
    "atom.global.cas.b32 t, [address+{offset}], 0, 0;",
    "ld.relaxed.gpu.global.u32 t, [address+{offset}]; st.shared.b32 [copy], t; "
    "ld.volatile.shared.b32 t, [copy];",
]
