# A project of its own, which uses an installed mlir-ptx.
cmake_minimum_required(VERSION 3.22)
project(ptx-fast-division LANGUAGES C CXX)

find_package(mlir-ptx 0.2 REQUIRED)
add_executable(ptx-fast-division ptx-fast-division.cpp)
target_link_libraries(ptx-fast-division PRIVATE mlir-ptx::Syntax)
