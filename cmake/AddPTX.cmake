# Helpers that give every library, tool and TableGen run the same settings.

# Every generated header; all compilation waits for it.
add_custom_target(ptx-headers)

# Debian's imported targets pull in the shared LLVM, which costs 60 ms at each
# start, so tools name the archives. lld resolves them in any order.
file(GLOB ptx_upstream_archives
  ${LLVM_LIBRARY_DIR}/libMLIR*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
list(FILTER ptx_upstream_archives EXCLUDE REGEX "Test|CAPI|Python|Exegesis")
add_library(PTXStaticMLIR INTERFACE)
target_link_libraries(PTXStaticMLIR INTERFACE
  ${ptx_upstream_archives} -l:libz.a -l:libzstd.a ${CMAKE_DL_LIBS} pthread)
target_link_options(PTXStaticMLIR INTERFACE -fuse-ld=lld -static-libstdc++
  -static-libgcc -no-pie LINKER:--gc-sections,--as-needed,--exclude-libs,ALL)

if(PTX_ENABLE_PCH)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Precompiled.cpp CONTENT "")
  add_library(PTXPrecompiled OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
  target_precompile_headers(PTXPrecompiled PRIVATE
    ${CMAKE_CURRENT_LIST_DIR}/Precompiled.h)
endif()

# ptx_add_library(<name> <source>... [LINK_LIBS <library>...])
# Libraries do not link MLIR: the final binary chooses static or shared.
function(ptx_add_library name)
  cmake_parse_arguments(ARG "" "" "LINK_LIBS" ${ARGN})
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PUBLIC ${ARG_LINK_LIBS})
  add_dependencies(${name} ptx-headers)
  if(PTX_ENABLE_PCH)
    target_precompile_headers(${name} REUSE_FROM PTXPrecompiled)
  endif()
endfunction()

# ptx_add_executable(<name> <source>... [LINK_LIBS <library>...])
function(ptx_add_executable name)
  cmake_parse_arguments(ARG "" "" "LINK_LIBS" ${ARGN})
  # An executable's sources are compiled as PIE, which the header was not.
  ptx_add_library(${name}-main ${ARG_UNPARSED_ARGUMENTS}
    LINK_LIBS ${ARG_LINK_LIBS})
  add_executable(${name} $<TARGET_OBJECTS:${name}-main>)
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  target_link_libraries(${name} PRIVATE ${ARG_LINK_LIBS} PTXStaticMLIR)
  set_property(GLOBAL APPEND PROPERTY PTX_EXECUTABLES ${name})
endfunction()

# Turns the preceding mlir_tablegen() calls into a part of ptx-headers.
macro(ptx_add_tablegen_target name)
  add_public_tablegen_target(${name})
  add_dependencies(ptx-headers ${name})
  set(TABLEGEN_OUTPUT "")
endmacro()
