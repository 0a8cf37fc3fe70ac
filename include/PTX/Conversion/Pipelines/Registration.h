//===- Registration.h - Register everything ---------------------*- C++ -*-===//

#ifndef PTX_CONVERSION_PIPELINES_REGISTRATION_H
#define PTX_CONVERSION_PIPELINES_REGISTRATION_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::ptx {

/// Adds our dialects, and the upstream ones that our passes read or create.
void registerAllDialects(DialectRegistry &registry);

/// Registers our passes and pipelines for textual use.
void registerAllPasses();

} // namespace mlir::ptx

#endif // PTX_CONVERSION_PIPELINES_REGISTRATION_H
