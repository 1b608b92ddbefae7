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

#include <chrono>
#include <iostream>

using namespace llvm;

namespace {
struct Fold {
  const Instruction *instruction;
  SmallVector<Constant *, 4> operands;
  Constant *answer;

  StringRef name() const { return instruction->getFunction()->getName(); }
  Constant *call(const DataLayout &layout) const { return ConstantFoldInstOperands(instruction, operands, layout); }
};

std::vector<Fold> foldAll(Module &module) {
  const DataLayout &layout = module.getDataLayout();
  std::vector<Fold> folds;
  for (Function &function : module) {
    if (function.isDeclaration()) continue;
    Fold fold{&function.getEntryBlock().front()};
    for (Value *operand : fold.instruction->operands())
      fold.operands.push_back(ConstantFoldConstant(cast<Constant>(operand), layout));
    fold.answer = fold.call(layout);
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

void sweep(const std::vector<Fold> &folds, const DataLayout &layout) {
  for (const Fold &fold : folds)
    if (fold.call(layout) != fold.answer) reportFatalInternalError("an answer changed");
}

void answerRequests(const std::vector<Fold> &all, const DataLayout &layout) {
  using Clock = std::chrono::steady_clock;
  std::string family;
  for (long nanoseconds; std::cin >> family >> nanoseconds;) {
    std::vector<Fold> folds;
    copy_if(all, std::back_inserter(folds),
            [&](const Fold &fold) { return family == "all" || fold.name().split('.').first == family; });
    sweep(folds, layout); // Fills the processor's caches.
    auto start = Clock::now();
    std::chrono::nanoseconds elapsed{};
    double count = 0;
    for (; elapsed.count() < nanoseconds; elapsed = Clock::now() - start) {
      sweep(folds, layout);
      count += folds.size();
    }
    std::cout << elapsed.count() / count << std::endl;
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
  if (mode == "time") answerRequests(folds, module->getDataLayout());
}
