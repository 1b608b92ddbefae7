// The counterpart of the package org.constir.jmh.mixed on libLLVM. Each function of FILE is one case.
// usage: mixed once FILE       folds each case once, as ColdStart.java does
//        mixed answers FILE    also prints "NAME = CONSTANT" for each case that folds
//        mixed time FILE       answers requests as Timer.java does, with the time alone
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ModuleSlotTracker.h>
#include <llvm/Support/SourceMgr.h>

#include "requests.h"

using namespace llvm;

namespace {
struct Fold {
  const Instruction *instruction;
  const DataLayout *layout;
  SmallVector<Constant *, 4> operands;
  Constant *answer;

  StringRef name() const { return instruction->getFunction()->getName(); }
  Constant *call() const { return ConstantFoldInstOperands(instruction, operands, *layout); }
  bool check() const { return call() == answer; }
};

std::vector<Fold> foldAll(Module &module) {
  const DataLayout &layout = module.getDataLayout();
  std::vector<Fold> folds;
  for (Function &function : module) {
    if (function.isDeclaration()) continue;
    Fold fold{&function.getEntryBlock().front(), &layout};
    for (Value *operand : fold.instruction->operands())
      fold.operands.push_back(ConstantFoldConstant(cast<Constant>(operand), layout));
    fold.answer = fold.call();
    folds.push_back(fold);
  }
  return folds;
}

void printAnswers(const std::vector<Fold> &folds, const Module &module) {
  ModuleSlotTracker names(&module);
  for (const Fold &fold : folds) {
    if (!fold.answer) continue;
    outs() << fold.name() << " = ";
    fold.answer->printAsOperand(outs(), /*PrintType=*/true, names);
    outs() << '\n';
  }
}
} // namespace

int main(int, char **arguments) {
  StringRef mode = arguments[1];
  LLVMContext context;
  SMDiagnostic diagnostic;
  auto module = parseAssemblyFile(arguments[2], diagnostic, context);
  if (!module) {
    diagnostic.print("mixed", errs());
    return 1;
  }
  std::vector<Fold> folds = foldAll(*module);
  if (mode == "answers") printAnswers(folds, *module);
  if (mode == "time") answerRequests(folds);
}
