# Hosts that launch compiled PTX, and use nothing of mlir-ptx but its output.
cmake_minimum_required(VERSION 3.22)
project(ptx-hosts LANGUAGES C)

find_package(OpenCL REQUIRED)
find_package(Vulkan REQUIRED)
find_library(JANSSON jansson REQUIRED)

add_executable(opencl-host main.c opencl.c)
target_link_libraries(opencl-host PRIVATE OpenCL::OpenCL ${JANSSON})

add_executable(vulkan-host main.c vulkan.c vulkan-fma.c)
target_link_libraries(vulkan-host PRIVATE Vulkan::Vulkan ${JANSSON})
