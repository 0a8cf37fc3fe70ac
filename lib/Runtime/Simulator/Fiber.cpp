//===- Fiber.cpp - A call that can be suspended ---------------------------===//

#include "Fiber.h"

using namespace llvm;
using namespace mlir::ptx::sim;

Expected<std::unique_ptr<Fiber>> Fiber::create(size_t stackBytes) {
  std::error_code code;
  auto fiber = std::make_unique<Fiber>();
  fiber->stack = sys::OwningMemoryBlock(sys::Memory::allocateMappedMemory(
      stackBytes, nullptr, sys::Memory::MF_READ | sys::Memory::MF_WRITE, code));
  if (code)
    return createStringError(code, "the simulator cannot allocate a stack");
  getcontext(&fiber->context);
  return fiber;
}

void Fiber::start(void (*function)()) {
  context.uc_stack.ss_sp = stack.base();
  context.uc_stack.ss_size = stack.allocatedSize();
  context.uc_link = &caller;
  makecontext(&context, function, 0);
}

void Fiber::resume() { swapcontext(&caller, &context); }

void Fiber::suspend() { swapcontext(&context, &caller); }

size_t Fiber::getFreeStackBytes() const {
  return static_cast<char *>(__builtin_frame_address(0)) -
         static_cast<char *>(stack.base());
}
