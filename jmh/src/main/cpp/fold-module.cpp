// What `constir fold FILE` does for global variables, on libLLVM.
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ModuleSlotTracker.h>
#include <llvm/Support/SourceMgr.h>

int main(int, char **arguments) {
  llvm::LLVMContext context;
  llvm::SMDiagnostic diagnostic;
  auto module = llvm::parseAssemblyFile(arguments[1], diagnostic, context);
  if (!module) {
    diagnostic.print("fold-module", llvm::errs());
    return 1;
  }
  llvm::ModuleSlotTracker names(module.get());
  for (auto &variable : module->globals()) {
    llvm::outs() << '@' << variable.getName() << " = ";
    llvm::ConstantFoldConstant(variable.getInitializer(), module->getDataLayout())
        ->printAsOperand(llvm::outs(), /*PrintType=*/true, names);
    llvm::outs() << '\n';
  }
}
