# What `cpack` makes: a Debian package and a relocatable tarball.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The mlir-ptx developers")
set(CPACK_PACKAGE_DESCRIPTION
  "Compiles and runs unmodified PTX on Vulkan, OpenCL and AMD GPUs.
Holds the tools, a C library, a plugin for mlir-opt, and the C++
libraries with their headers.")
set(CPACK_PACKAGE_FILE_NAME
  mlir-ptx-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Besides what is linked: the loader that ptx-run opens, and what the headers
# and the CMake package name.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS
  libvulkan1 liblld-22-dev libmlir-22-dev libzstd-dev llvm-22-dev mlir-22-tools
  spirv-tools zlib1g-dev)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "mesa-vulkan-drivers | vulkan-icd, ocl-icd-libopencl1")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, opencl-icd")

include(CPack)
