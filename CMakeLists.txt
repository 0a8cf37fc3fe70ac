cmake_minimum_required(VERSION 3.20)
project(mlir-ptx VERSION 0.1.0 LANGUAGES C CXX)

option(PTX_ENABLE_PCH "Precompile the upstream headers" ON)
option(PTX_ENABLE_WERROR "Treat warnings as errors" OFF)
option(PTX_ENABLE_AMDGPU "Build the AMDGPU target and its simulator" ON)
option(PTX_BUILD_TESTS "Build the tests" ON)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "mlir-ptx needs MLIR 22, not ${LLVM_PACKAGE_VERSION}")
endif()
list(APPEND CMAKE_MODULE_PATH
  ${PROJECT_SOURCE_DIR}/cmake ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)

# Generated code counts as a system header: its warnings are not ours to mend.
include_directories(${PROJECT_SOURCE_DIR}/include)
include_directories(SYSTEM
  ${PROJECT_BINARY_DIR}/include ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
add_compile_options(-Wall -Wextra -fno-exceptions -ffunction-sections
  -fdata-sections -fvisibility-inlines-hidden
  $<$<BOOL:${PTX_ENABLE_WERROR}>:-Werror>
  "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")

include(AddPTX)
include(Allocator)
add_subdirectory(include/PTX)
add_subdirectory(lib)
add_subdirectory(tools)
if(PTX_BUILD_TESTS)
  add_subdirectory(examples/ptx-to-ptx)
  add_subdirectory(unittests)
  add_subdirectory(test)
endif()
