# Only the headers of Vulkan and OpenCL are needed: their loaders are opened at
# run time.
ptx_add_library(PTXRuntime
  CUDA/CUDADevice.cpp
  Cache/Archive.cpp
  Cache/BuildIdentity.cpp
  Cache/CachingCompiler.cpp
  Cache/DiagnosticLog.cpp
  Cache/DiskCache.cpp
  Comparison.cpp
  DataFile.cpp
  DeviceRegistry.cpp
  ElementType.cpp
  GridParts.cpp
  LaunchChecks.cpp
  LaunchFile.cpp
  LoadedModule.cpp
  LocatedJSON.cpp
  NumPy.cpp
  OpenCL/OpenCLDevice.cpp
  OpenCL/OpenCLLoader.cpp
  Probes/FloatProbe.cpp
  Probes/IdiomProbe.cpp
  Probes/MatrixProbe.cpp
  Probes/Prober.cpp
  Probes/Probes.cpp
  Runner.cpp
  Status.cpp
  Vulkan/ShaderBinary.cpp
  Vulkan/VulkanCapabilities.cpp
  Vulkan/VulkanDevice.cpp
  Vulkan/VulkanLoader.cpp
  Vulkan/VulkanProgram.cpp
  LINK_LIBS
  PTXCompiler
  PTXSyntax
)

if(PTX_ENABLE_AMDGPU)
  add_subdirectory(Simulator)
  target_link_libraries(PTXRuntime PUBLIC PTXSimulator)
endif()
