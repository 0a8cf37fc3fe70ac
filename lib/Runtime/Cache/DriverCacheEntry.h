//===- DriverCacheEntry.h - What a driver compiled --------------*- C++ -*-===//

#ifndef PTX_RUNTIME_CACHE_DRIVERCACHEENTRY_H
#define PTX_RUNTIME_CACHE_DRIVERCACHEENTRY_H

#include "Archive.h"
#include "PTX/Runtime/Device.h"

namespace mlir::ptx {

/// The place in a device's cache for its driver's own form of a binary.
class DriverCacheEntry {
public:
  DriverCacheEntry(Device &device, const CompiledModule &module)
      : cache(device.getCache()),
        key(Archive::encode(device.getInfo().name, device.getInfo().driver,
                            module.binary)) {}

  std::optional<std::string> read() const { return cache.read(kKind, key); }

  /// Keeps what `fetch` gives, unless that is empty.
  void write(function_ref<std::string()> fetch) const {
    if (!cache.isEnabled())
      return;
    if (std::string data = fetch(); !data.empty())
      cache.write(kKind, key, data);
  }

private:
  static constexpr StringLiteral kKind = "driver";

  const DiskCache &cache;
  std::string key;
};

} // namespace mlir::ptx

#endif // PTX_RUNTIME_CACHE_DRIVERCACHEENTRY_H
