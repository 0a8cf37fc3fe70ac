//===- MeetingChecks.cpp - Catch lanes that stray -------------------------===//
//
// A target's own warp operation is right without the lanes of its mask that
// will exit first. So whoever misses a lane writes it off, in a register and in
// the warp's word. It is a fault if that lane comes back, or misses others.
//
//===----------------------------------------------------------------------===//

#include "MeetingChecks.h"

#include "Utils/Faults.h"
#include "Utils/PassDetail.h"

using namespace mlir;
using namespace mlir::simt;

void simt::checkMeetings(CodeBuilder &builder, const Scratch &scratch,
                         unsigned firstWord) {
  // The same lanes run a whole block, so one check for each mask will do.
  DenseSet<std::pair<Block *, Value>> checked;
  SmallVector<Operation *> places;
  for (Operation &op : builder.getFunction().getOps())
    if (op.hasTrait<BlockBarrier>() ||
        (kMayStrayAttr.remove(&op) &&
         cast<WarpOpInterface>(op).getMemberMask() &&
         checked
             .insert({op.getBlock(), cast<WarpOpInterface>(op).getMemberMask()})
             .second))
      places.push_back(&op);

  Int thread = builder.wrap(ThreadIndexOp::create(builder));
  Int word = thread.lshr(llvm::Log2_32(kWarpSize)) + firstWord;
  Int self = builder.word(1) << (thread & (kWarpSize - 1));
  CodeBuilder::Variable writtenOff = builder.createVariable(builder.word(0));
  auto reset = [&] {
    scratch.store(word, builder.word(0), Scope::Block);
    writtenOff.set(0);
  };
  reset();
  WarpBarrierOp::create(builder, builder.word(-1));

  auto check = [&](const Int &mask) {
    Int missing = mask & ~builder.wrap(ActiveMaskOp::create(builder));
    Int earlier = writtenOff.get();
    builder.ifThen(missing.ne(earlier & mask), [&] {
      Int byAnyone = scratch.update(AtomicKind::Or, word, missing);
      Int returned = earlier & mask & ~missing;
      writtenOff.set(earlier | missing);
      builder.ifThen((returned | (byAnyone & self)).ne(0),
                     [&] { recordFault(builder, Fault::StrayLanes); });
    });
  };
  for (Operation *op : llvm::reverse(places))
    builder.insertBefore(op, [&] {
      // A lane that was missing because it waited at the barrier is forgiven.
      if (op->hasTrait<BlockBarrier>())
        builder.ifThen(writtenOff.get().ne(0), reset);
      else
        check(builder.wrap(cast<WarpOpInterface>(op).getMemberMask()));
    });
}
