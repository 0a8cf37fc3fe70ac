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
#?   PTXToCore
#?   PTXTransforms
)
