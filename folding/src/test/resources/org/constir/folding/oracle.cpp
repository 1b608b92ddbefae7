// Prints "NAME VALUE" for each function of a module that LLVM's folder reduces to a constant.
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/SourceMgr.h>

int main(int, char **arguments) {
  llvm::LLVMContext context;
  llvm::SMDiagnostic diagnostic;
  auto module = llvm::parseAssemblyFile(arguments[1], diagnostic, context);
  if (!module) {
    diagnostic.print("oracle", llvm::errs());
    return 1;
  }
  const auto &layout = module->getDataLayout();
  for (auto &function : *module) {
    for (auto &instruction : llvm::instructions(function)) {
      if (!llvm::isa<llvm::ReturnInst>(instruction)) {
        if (auto *folded = llvm::ConstantFoldInstruction(&instruction, layout)) instruction.replaceAllUsesWith(folded);
      } else if (auto *result = llvm::dyn_cast<llvm::Constant>(instruction.getOperand(0))) {
        llvm::outs() << function.getName() << ' ';
        llvm::ConstantFoldConstant(result, layout)->printAsOperand(llvm::outs());
        llvm::outs() << '\n';
      }
    }
  }
}
