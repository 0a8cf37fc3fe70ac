add_subdirectory(ptx-opt)
