add_subdirectory(SIMT)
