//===- Memoize.h - Does a job, or recalls its outcome -----------*- C++ -*-===//

#ifndef PTX_RUNTIME_CACHE_MEMOIZE_H
#define PTX_RUNTIME_CACHE_MEMOIZE_H

#include "Archive.h"
#include "PTX/Runtime/DiskCache.h"

namespace mlir::ptx {

struct CachedJob {
  StringRef kind;
  /// All that the results depend on.
  std::string key;
  /// The file that diagnostics would name. They alone depend on it.
  StringRef path;
};

/// Has `work` set `results`, unless the cache holds them from an earlier
/// success. Then the warnings of that time are reported again.
template <typename... Results>
LogicalResult memoize(const DiskCache &cache, MLIRContext *context,
                      const CachedJob &job, function_ref<LogicalResult()> work,
                      Results &...results) {
  if (!cache.isEnabled())
    return work();
  if (std::optional<std::string> entry = cache.read(job.kind, job.key)) {
    DiagnosticLog log;
    std::string path, encoded;
    if (succeeded(Archive::decode(*entry, log, path, encoded)) &&
        (log.empty() || path == job.path) &&
        succeeded(Archive::decode(encoded, results...))) {
      replayDiagnostics(context, log);
      return success();
    }
  }
  DiagnosticLog log;
  if (failed(recordDiagnostics(context, log, work)))
    return failure();
  cache.write(
      job.kind, job.key,
      Archive::encode(log, job.path.str(), Archive::encode(results...)));
  return success();
}

} // namespace mlir::ptx

#endif // PTX_RUNTIME_CACHE_MEMOIZE_H
