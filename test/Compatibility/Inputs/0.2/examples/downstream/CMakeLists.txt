# A project of its own, which uses an installed mlir-ptx or fetches its source.
cmake_minimum_required(VERSION 3.22)
project(fuse-relu LANGUAGES C CXX)

set(PTX_GIT_URL "" CACHE STRING "Build mlir-ptx from this repository")
set(PTX_GIT_TAG main CACHE STRING "The commit, tag or branch to build")

if(PTX_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(mlir-ptx
    GIT_REPOSITORY ${PTX_GIT_URL} GIT_TAG ${PTX_GIT_TAG})
  FetchContent_MakeAvailable(mlir-ptx)
else()
  find_package(mlir-ptx 0.2 REQUIRED)
endif()

add_executable(fuse-relu fuse-relu.cpp)
target_link_libraries(fuse-relu PRIVATE mlir-ptx::Compiler mlir-ptx::Syntax)
