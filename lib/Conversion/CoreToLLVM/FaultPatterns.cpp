//===- FaultPatterns.cpp - Faults without a status buffer -----------------===//

#include "PTX/Conversion/CoreToLLVM/CoreToLLVM.h"

using namespace mlir;
using namespace mlir::ptx;
using namespace mlir::ptx::to_llvm;

template <typename OpT>
static FailureOr<Value> lowerFault(ImplicitLocOpBuilder &builder, OpT,
                                   const Platform &) {
  LLVM::Trap::create(builder);
  return Value();
}

void to_llvm::populateFaultPatterns(RewritePatternSet &patterns,
                                    const Platform &platform) {
  addLowerings(patterns, platform, lowerFault<simt::TrapOp>,
               lowerFault<simt::AssertFailOp>);
}
