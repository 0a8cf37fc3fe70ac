add_subdirectory(CoreToSPIRV)
add_subdirectory(Legalize)
