add_subdirectory(CoreToSPIRV)
add_subdirectory(Legalize)
add_subdirectory(PTXToCore)
add_subdirectory(Pipelines)
