ptx_add_library(PTXPipelines
  Pipelines.cpp
  Registration.cpp
  SPIRVPipeline.cpp
  LINK_LIBS
  PTXCoreToSPIRV
  PTXDialect
  PTXLegalize
  PTXLegalizeExecution
  PTXLegalizeFloats
  PTXToCore
)

if(PTX_ENABLE_AMDGPU)
  target_sources(PTXPipelines PRIVATE AMDGPUPipeline.cpp)
  target_link_libraries(PTXPipelines PUBLIC PTXCoreToAMDGPU)
endif()
