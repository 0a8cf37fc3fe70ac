# The IR is millions of small objects, which several threads allocate and free.
# With jemalloc in place of the C library's allocator, a compile takes a third
# less time.

option(PTX_ENABLE_JEMALLOC "Link jemalloc into the compilers, if it is found" ON)

# A sanitizer brings its own allocator.
if(PTX_ENABLE_JEMALLOC AND NOT PTX_ENABLE_SANITIZERS
   AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  find_library(PTX_JEMALLOC libjemalloc_pic.a)
  if(PTX_JEMALLOC)
    # The tools hide what they take from archives, but the C library must see
    # this malloc too. So it is linked as an object.
    set(ptx_allocator ${PROJECT_BINARY_DIR}/jemalloc.o)
    add_custom_command(OUTPUT ${ptx_allocator} DEPENDS ${PTX_JEMALLOC}
      COMMAND ${CMAKE_LINKER} -r --whole-archive ${PTX_JEMALLOC}
        -o ${ptx_allocator})
    add_custom_target(ptx-allocator DEPENDS ${ptx_allocator})
  else()
    message(STATUS "No static jemalloc: compiling PTX will be slower")
  endif()
endif()

# ptx_use_fast_allocator(<executable>)
# Not for a program that loads device drivers.
function(ptx_use_fast_allocator name)
  if(ptx_allocator)
    add_dependencies(${name} ptx-allocator)
    target_sources(${name} PRIVATE
      ${PROJECT_SOURCE_DIR}/tools/Common/AllocatorOptions.cpp)
    target_link_libraries(${name} PRIVATE ${ptx_allocator})
  endif()
endfunction()
