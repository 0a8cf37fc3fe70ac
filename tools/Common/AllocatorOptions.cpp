//===- AllocatorOptions.cpp - What jemalloc reads as it starts ------------===//

// Huge pages, and large blocks that stay mapped when they are freed, save a
// tenth of the time for a module that takes hundreds of megabytes.
// NOLINTNEXTLINE(readability-identifier-naming,misc-use-internal-linkage)
const char *malloc_conf = "thp:always,oversize_threshold:0";
