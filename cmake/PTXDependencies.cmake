# Finds what the libraries need, both for this build and for a user of the
# installed package. Afterwards `ptx_missing` names what was not found.

set(ptx_missing "")

find_package(MLIR QUIET CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
if(NOT MLIR_FOUND)
  set(ptx_missing "MLIR 22 (libmlir-22-dev on Debian); MLIR_DIR can name it")
  return()
elseif(NOT LLVM_VERSION_MAJOR EQUAL 22)
  set(ptx_missing "MLIR 22, not ${LLVM_PACKAGE_VERSION}")
  return()
endif()

# The hint puts the distribution ahead of whatever PATH leads to.
find_package(SPIRV-Tools QUIET CONFIG HINTS /usr)
if(NOT TARGET SPIRV-Tools-static)
  set(ptx_missing "the static SPIRV-Tools (spirv-tools on Debian)")
  return()
endif()

if(PTX_ENABLE_AMDGPU)
  find_library(PTX_LLD_ELF lldELF HINTS ${LLVM_LIBRARY_DIR})
  find_library(PTX_LLD_COMMON lldCommon HINTS ${LLVM_LIBRARY_DIR})
  if(NOT PTX_LLD_ELF OR NOT PTX_LLD_COMMON)
    set(ptx_missing "lld's libraries (liblld-22-dev on Debian)")
    return()
  endif()
endif()

# A process must hold one copy of MLIR, so the libraries leave the choice to the
# binary that links them. Its property PTX_MLIR_LINKAGE is one of:
#   (unset)  MLIR's archives, as targets such as MLIRIR name them
#   shared   libMLIR.so
#   none     nothing: the binary sees to it
function(ptx_add_upstream_targets)
  set(archives MLIRBytecodeWriter MLIRParser MLIRTransforms)
  foreach(group DIALECT EXTENSION CONVERSION TRANSLATION)
    get_property(libraries GLOBAL PROPERTY MLIR_${group}_LIBS)
    list(APPEND archives ${libraries})
  endforeach()
  add_library(mlir-ptx::UpstreamArchives INTERFACE IMPORTED)
  target_link_libraries(mlir-ptx::UpstreamArchives INTERFACE ${archives})

  set(linkage "$<TARGET_PROPERTY:PTX_MLIR_LINKAGE>")
  add_library(mlir-ptx::Upstream INTERFACE IMPORTED)
  target_include_directories(mlir-ptx::Upstream INTERFACE
    ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
  target_link_libraries(mlir-ptx::Upstream INTERFACE
    "$<LINK_ONLY:$<$<STREQUAL:${linkage},>:mlir-ptx::UpstreamArchives>>"
    "$<LINK_ONLY:$<$<STREQUAL:${linkage},shared>:MLIR>>"
    "$<LINK_ONLY:$<$<NOT:$<STREQUAL:${linkage},none>>:LLVM>>")

  if(PTX_ENABLE_AMDGPU)
    add_library(mlir-ptx::LLD INTERFACE IMPORTED)
    target_link_libraries(mlir-ptx::LLD INTERFACE
      ${PTX_LLD_ELF} ${PTX_LLD_COMMON} mlir-ptx::Upstream -l:libz.a -l:libzstd.a)
  endif()
endfunction()

if(NOT TARGET mlir-ptx::Upstream)
  ptx_add_upstream_targets()
endif()
