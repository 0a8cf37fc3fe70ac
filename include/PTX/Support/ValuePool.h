//===- ValuePool.h - Alternative lists of values in one ---------*- C++ -*-===//

#ifndef PTX_SUPPORT_VALUEPOOL_H
#define PTX_SUPPORT_VALUEPOOL_H

#include "mlir/IR/TypeRange.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::ptx {

/// A list of types with room for the values of any one of several lists.
class ValuePool {
public:
  /// Makes room for `list`, and returns the position of each of its elements.
  SmallVector<unsigned> place(TypeRange list) {
    llvm::SmallDenseMap<Type, unsigned> numTaken;
    SmallVector<unsigned> places;
    for (Type type : list) {
      SmallVector<unsigned> &ofType = positions[type];
      unsigned index = numTaken[type]++;
      if (index == ofType.size()) {
        ofType.push_back(types.size());
        types.push_back(type);
      }
      places.push_back(ofType[index]);
    }
    return places;
  }

  /// Keeps the lists that follow apart from those so far.
  void stopSharing() { positions.clear(); }

  ArrayRef<Type> getTypes() const { return types; }

private:
  SmallVector<Type> types;
  DenseMap<Type, SmallVector<unsigned>> positions;
};

} // namespace mlir::ptx

#endif // PTX_SUPPORT_VALUEPOOL_H
