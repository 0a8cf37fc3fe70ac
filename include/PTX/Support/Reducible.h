//===- Reducible.h - Give every cycle one entry -----------------*- C++ -*-===//

#ifndef PTX_SUPPORT_REDUCIBLE_H
#define PTX_SUPPORT_REDUCIBLE_H

#include "mlir/IR/Region.h"

namespace mlir::ptx {

/// The deepest nest of loops that is structurised.
constexpr unsigned kMaxLoopDepth = 128;

/// Routes the edges into each cycle with several entries through a new header.
/// Fails, with a diagnostic, if cycles nest too deeply. All blocks must be
/// reachable.
LogicalResult makeReducible(Region &body);

} // namespace mlir::ptx

#endif // PTX_SUPPORT_REDUCIBLE_H
