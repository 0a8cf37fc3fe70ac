// The instructions of NVIDIA's special-function unit.

#define APPROXIMATE(name, instruction)                                         \
  __device__ static float name(float x) {                                      \
    asm(instruction ".approx.f32 %0, %0;" : "+f"(x));                          \
    return x;                                                                  \
  }
APPROXIMATE(fastExp2, "ex2")
APPROXIMATE(fastLog2, "lg2")
APPROXIMATE(fastSin, "sin")
APPROXIMATE(fastCos, "cos")
