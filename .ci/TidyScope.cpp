//===- TidyScope.cpp - Keeps clang-tidy inside our own code ---------------===//
//
// A check that asks for a node's parent makes clang-tidy walk every declaration
// of MLIR, which takes ten times as long as all else. This plugin narrows the
// walk to what is declared outside system headers.
//
//===----------------------------------------------------------------------===//

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;

namespace {
class ScopeConsumer final : public ASTConsumer {
  bool HandleTopLevelDecl(DeclGroupRef group) override {
    for (Decl *decl : group) {
      // An instantiation is reached through its template.
      auto *function = dyn_cast<FunctionDecl>(decl);
      if (!(function && function->isTemplateInstantiation()) &&
          !decl->getASTContext().getSourceManager().isInSystemHeader(
              decl->getLocation()))
        ours.push_back(decl);
    }
    return true;
  }

  void HandleTranslationUnit(ASTContext &context) override {
    context.setTraversalScope(ours);
  }

  std::vector<Decl *> ours;
};

class ScopeAction final : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<ScopeConsumer>();
  }
  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &) override {
    return true;
  }
  ActionType getActionType() override { return AddBeforeMainAction; }
};
} // namespace

static FrontendPluginRegistry::Add<ScopeAction>
    registration("tidy-scope", "Skip system headers");
