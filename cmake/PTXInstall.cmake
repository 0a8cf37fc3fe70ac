# Installs the published targets, the headers, the CMake package and the manual.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(CMAKE_INSTALL_MESSAGE NEVER)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/mlir-ptx)

foreach(component Standalone Libraries)
  get_property(targets GLOBAL PROPERTY PTX_PUBLISHED_${component})
  install(TARGETS ${targets} EXPORT PTX${component}Targets
    LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT PTX${component}Targets NAMESPACE mlir-ptx::
    DESTINATION ${package_dir})
endforeach()

configure_package_config_file(cmake/mlir-ptxConfig.cmake.in
  package/mlir-ptxConfig.cmake
  INSTALL_DESTINATION ${package_dir} PATH_VARS CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(package/mlir-ptxConfigVersion.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES cmake/PTXDependencies.cmake
  ${PROJECT_BINARY_DIR}/package/mlir-ptxConfig.cmake
  ${PROJECT_BINARY_DIR}/package/mlir-ptxConfigVersion.cmake
  DESTINATION ${package_dir})

install(DIRECTORY include/ ${PROJECT_BINARY_DIR}/include/
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}
  FILES_MATCHING REGEX "\\.(h|def|inc|td)$" PATTERN CMakeFiles EXCLUDE)

set(manual_dir ${CMAKE_INSTALL_DATAROOTDIR}/doc/mlir-ptx)
install(FILES CHANGELOG.md CONTRIBUTING.md LICENSE README.md
  DESTINATION ${manual_dir})
install(DIRECTORY docs examples DESTINATION ${manual_dir}
  USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)

# The notices of what is linked in statically, where Debian has them.
foreach(package libjemalloc-dev libzstd-dev llvm-22-dev spirv-tools zlib1g-dev)
  install(FILES /usr/share/doc/${package}/copyright OPTIONAL
    DESTINATION ${manual_dir}/third-party RENAME ${package})
endforeach()
