# Helpers that give every library, tool and TableGen run the same settings.

# Every generated header; all compilation waits for it.
add_custom_target(ptx-headers)

# ptx_publish(<target> <Libraries|Standalone>)
# Offers a target to other projects as mlir-ptx::<target less "PTX">, both from
# this build and from that component of the installed package.
function(ptx_publish target component)
  string(REGEX REPLACE "^PTX" "" name ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "EXECUTABLE")
    add_executable(mlir-ptx::${name} ALIAS ${target})
  else()
    add_library(mlir-ptx::${name} ALIAS ${target})
  endif()
  set_property(GLOBAL APPEND PROPERTY PTX_PUBLISHED_${component} ${target})
endfunction()

# ptx-distribution builds everything that has been published so far.
function(ptx_add_distribution_target)
  get_property(libraries GLOBAL PROPERTY PTX_PUBLISHED_Libraries)
  get_property(standalone GLOBAL PROPERTY PTX_PUBLISHED_Standalone)
  add_custom_target(ptx-distribution)
  add_dependencies(ptx-distribution ${libraries} ${standalone})
endfunction()

# What a user of any library needs.
add_library(PTXHeaders INTERFACE)
target_include_directories(PTXHeaders INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_include_directories(PTXHeaders SYSTEM INTERFACE
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
target_compile_features(PTXHeaders INTERFACE cxx_std_17)
target_link_libraries(PTXHeaders INTERFACE mlir-ptx::Upstream)
ptx_publish(PTXHeaders Libraries)

# g++ does not look for lld among LLVM's tools by itself.
set(ptx_use_lld -fuse-ld=lld
  $<$<CXX_COMPILER_ID:GNU>:-B${LLVM_TOOLS_BINARY_DIR}>)

# Debian's imported targets pull in the shared LLVM, which costs 60 ms at each
# start, so tools name the archives. lld resolves them in any order.
file(GLOB ptx_upstream_archives
  ${LLVM_LIBRARY_DIR}/libMLIR*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
list(FILTER ptx_upstream_archives EXCLUDE REGEX "Test|CAPI|Python|Exegesis")
add_library(PTXStaticMLIR INTERFACE)
target_link_libraries(PTXStaticMLIR INTERFACE
  ${ptx_upstream_archives} -l:libz.a -l:libzstd.a ${CMAKE_DL_LIBS} pthread)
target_link_options(PTXStaticMLIR INTERFACE ${ptx_use_lld} -static-libstdc++
  -static-libgcc LINKER:--gc-sections,--as-needed)
# ASan's allocator comes from an archive, and shared libraries must see it.
if(NOT PTX_ENABLE_SANITIZERS)
  target_link_options(PTXStaticMLIR INTERFACE LINKER:--exclude-libs,ALL)
endif()

if(PTX_ENABLE_PCH)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Precompiled.cpp CONTENT "")
  add_library(PTXPrecompiled OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
  target_precompile_headers(PTXPrecompiled PRIVATE
    ${CMAKE_CURRENT_LIST_DIR}/Precompiled.h)
endif()

# Whether the current folder is inside the project's `folder`.
function(ptx_is_inside folder result)
  set(path ${PROJECT_SOURCE_DIR}/${folder})
  cmake_path(IS_PREFIX path ${CMAKE_CURRENT_SOURCE_DIR} is_inside)
  set(${result} ${is_inside} PARENT_SCOPE)
endfunction()

# ptx_add_archive(<name> <source>... [LINK_LIBS <library>...])
function(ptx_add_archive name)
  cmake_parse_arguments(ARG "" "" "LINK_LIBS" ${ARGN})
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PUBLIC ${ARG_LINK_LIBS} PTXHeaders)
  add_dependencies(${name} ptx-headers)
  if(PTX_ENABLE_PCH)
    target_precompile_headers(${name} REUSE_FROM PTXPrecompiled)
  endif()
endfunction()

# ptx_add_library(<name> <source>... [LINK_LIBS <library>...])
# An archive, which is published if it is in lib/. The final binary chooses how
# MLIR is linked: see PTXDependencies.cmake.
function(ptx_add_library name)
  ptx_add_archive(${name} ${ARGN})
  ptx_is_inside(lib is_public)
  if(is_public)
    ptx_publish(${name} Libraries)
  endif()
endfunction()

# ptx_add_executable(<name> <source>... [LINK_LIBS <library>...])
# It holds its own copy of MLIR, and is published if it is in tools/.
function(ptx_add_executable name)
  cmake_parse_arguments(ARG "" "" "LINK_LIBS" ${ARGN})
  # An executable's sources are compiled as PIE, which the header was not.
  ptx_add_archive(${name}-main ${ARGN})
  add_executable(${name} $<TARGET_OBJECTS:${name}-main>)
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX
    PTX_MLIR_LINKAGE none RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  target_link_libraries(${name} PRIVATE ${ARG_LINK_LIBS} PTXStaticMLIR)
  target_link_options(${name} PRIVATE -no-pie)
  set_property(GLOBAL APPEND PROPERTY PTX_EXECUTABLES ${name})
  ptx_is_inside(tools is_public)
  if(is_public)
    ptx_publish(${name} Standalone)
  endif()
endfunction()

# ptx_add_shared_object(<name> <SHARED|MODULE> <source>...
#                       [LINK_LIBS <library>...])
function(ptx_add_shared_object name type)
  cmake_parse_arguments(ARG "" "" "LINK_LIBS" ${ARGN})
  ptx_add_archive(${name}-main ${ARGN})
  add_library(${name} ${type} $<TARGET_OBJECTS:${name}-main>)
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  target_link_libraries(${name} PRIVATE ${ARG_LINK_LIBS})
  # A sanitizer's runtime is left for the executable to define.
  if(NOT PTX_ENABLE_SANITIZERS)
    target_link_options(${name} PRIVATE LINKER:--no-undefined)
  endif()
  ptx_publish(${name} Standalone)
endfunction()

# Turns the preceding mlir_tablegen() calls into a part of ptx-headers.
macro(ptx_add_tablegen_target name)
  add_public_tablegen_target(${name})
  add_dependencies(ptx-headers ${name})
  set(TABLEGEN_OUTPUT "")
endmacro()
