add_subdirectory(Common)
add_subdirectory(ptx-compile)
add_subdirectory(ptx-opt)
add_subdirectory(ptx-run)
