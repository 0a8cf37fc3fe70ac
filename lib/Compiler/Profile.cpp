//===- Profile.cpp - Stored target descriptions ---------------------------===//

#include "PTX/Compiler/Profile.h"

using namespace mlir;

llvm::Error ptx::applyProfile(StringRef profile,
                              simt::TargetDescription &target) {
  profile.consume_front("\xEF\xBB\xBF");
  // Refusing nested values also keeps the recursive parser shallow.
  if (!profile.ltrim().starts_with("{") ||
      profile.count('{') + profile.count('[') != 1)
    return llvm::createStringError("a profile is one flat JSON object");
  llvm::Expected<llvm::json::Value> fields = llvm::json::parse(profile);
  return fields ? target.update(*fields->getAsObject()) : fields.takeError();
}
