//===- opencl.c - A launch on the first OpenCL device ---------------------===//

#include "device.h"

#define CL_TARGET_OPENCL_VERSION 210
#include <CL/cl.h>
#include <CL/cl_ext.h>
#include <stdlib.h>
#include <string.h>

enum { kMaxAllocations = 8 };

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static void *allocations[kMaxAllocations];
static size_t sizes[kMaxAllocations];
static size_t numAllocations;

static void check(cl_int status, const char *action) {
  if (status != CL_SUCCESS)
    fail("cannot %s: OpenCL error %d", action, status);
}

void openDevice(void) {
  cl_platform_id platform;
  check(clGetPlatformIDs(1, &platform, NULL), "find a platform");
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL),
        "find a device");
  cl_int status;
  context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "create a context");
  queue = clCreateCommandQueueWithProperties(context, device, NULL, &status);
  check(status, "create a queue");
}

/// The value of a property, and its size, which is zero if there is none.
static void *query(cl_device_info key, size_t *size) {
  if (clGetDeviceInfo(device, key, 0, NULL, size) != CL_SUCCESS)
    *size = 0;
  void *value = calloc(*size + sizeof(cl_ulong), 1);
  clGetDeviceInfo(device, key, *size, value, NULL);
  return value;
}

static cl_ulong queryNumber(cl_device_info key) {
  size_t size;
  return *(cl_ulong *)query(key, &size);
}

bool hasFeature(const char *name) {
  size_t size;
  for (char *word = strtok(query(CL_DEVICE_EXTENSIONS, &size), " "); word;
       word = strtok(NULL, " "))
    if (strcmp(word, name) == 0)
      return true;
  return false;
}

bool hasBehavior(const char *name) {
  return strcmp(name, "masks_uniform_loads") == 0 ||
         strcmp(name, "unlimited_loops") == 0;
}

bool hasSubgroupSize(uint32_t size) {
  size_t bytes;
  const size_t *offered = query(CL_DEVICE_SUB_GROUP_SIZES_INTEL, &bytes);
  for (size_t index = 0; index < bytes / sizeof(size_t); ++index)
    if (offered[index] == size)
      return true;
  return false;
}

/// OpenCL's `fma` is always fused, if only in software.
bool fusesFma(uint32_t width) {
  (void)width;
  return true;
}

/// Shared memory is an argument, so the driver refuses too much of it.
bool fitsDevice(const Launch *request) {
  return request->threadsPerBlock <=
             queryNumber(CL_DEVICE_MAX_WORK_GROUP_SIZE) &&
         request->blockBytes <= queryNumber(CL_DEVICE_MAX_PARAMETER_SIZE);
}

/// The host may touch coarse-grained shared memory only while it is mapped.
static void map(size_t index) {
  check(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                        allocations[index], sizes[index], 0, NULL, NULL),
        "map a buffer");
}

Buffer allocateBytes(size_t size) {
  void *bytes = clSVMAlloc(context, CL_MEM_READ_WRITE, size, 0);
  if (!bytes || numAllocations == kMaxAllocations)
    fail("cannot allocate %zu bytes", size);
  allocations[numAllocations] = bytes;
  sizes[numAllocations] = size;
  map(numAllocations++);
  return (Buffer){bytes, (uintptr_t)bytes};
}

static cl_kernel createKernel(const Launch *request) {
  cl_int status;
  cl_program program = clCreateProgramWithIL(context, request->spirv,
                                             request->spirvBytes, &status);
  check(status, "load the module");
  check(clBuildProgram(program, 1, &device, "-cl-std=CL2.0", NULL, NULL),
        "build the module");
  cl_kernel kernel = clCreateKernel(program, request->kernel, &status);
  check(status, "find the kernel");
  return kernel;
}

void launch(const Launch *request) {
  cl_kernel kernel = createKernel(request);
  for (size_t index = 0; index < request->numArguments; ++index) {
    Argument argument = request->arguments[index];
    check(clSetKernelArg(kernel, index, argument.size, argument.value),
          "pass an argument");
  }
  // Addresses arrive as integers, so the driver must be told what is in use.
  check(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                            numAllocations * sizeof(void *), allocations),
        "declare the buffers");
  for (size_t index = 0; index < numAllocations; ++index)
    check(clEnqueueSVMUnmap(queue, allocations[index], 0, NULL, NULL),
          "unmap a buffer");

  const size_t local[] = {request->threadsPerBlock, 1, 1};
  const size_t global[] = {local[0] * request->blocks, 1, 1};
  check(clEnqueueNDRangeKernel(queue, kernel, 3, NULL, global, local, 0, NULL,
                               NULL),
        "launch the kernel");
  for (size_t index = 0; index < numAllocations; ++index)
    map(index);
}
