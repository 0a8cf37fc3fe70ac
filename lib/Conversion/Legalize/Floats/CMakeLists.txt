# Each file of the software library becomes a string in a table.
file(GLOB library_files CONFIGURE_DEPENDS Library/*.mlir)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${library_files})
set(library_table "")
foreach(path IN LISTS library_files)
  cmake_path(GET path STEM name)
  file(READ ${path} source)
  string(APPEND library_table "{\"${name}\", R\"mlir(${source})mlir\"},\n")
endforeach()
file(CONFIGURE OUTPUT LibrarySources.inc CONTENT "@library_table@" @ONLY)

ptx_add_library(PTXLegalizeFloats
  Approximations.cpp
  Arithmetic.cpp
  Comparisons.cpp
  ConstantFactors.cpp
  Conversions.cpp
  FloatEmitter.cpp
  FloatRange.cpp
  FloatTarget.cpp
  LegalizeFloats.cpp
  RangeAnalysis.cpp
  Rolling.cpp
  SoftwareLibrary.cpp
  Speculation.cpp
  Versions.cpp
  WatchSharedFloats.cpp
  LINK_LIBS PTXLegalizeExecution PTXSIMTDialect PTXSupport
)
target_include_directories(PTXLegalizeFloats PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
