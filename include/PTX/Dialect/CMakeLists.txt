add_subdirectory(PTX)
add_subdirectory(SIMT)
