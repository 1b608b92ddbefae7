// The counterpart of org.constir.jmh.mixed.Simplifying on libLLVM. Each function of FILE is one case.
// usage: simplify count FILE   prints how many functions reduce to a constant or an argument
//        simplify time FILE    answers requests as Timer.java does, with the time alone
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/SourceMgr.h>

#include "requests.h"

using namespace llvm;

namespace {
struct Step {
  Instruction *instruction;
  Value *answer;
};

struct Case {
  const Function *function;
  const SimplifyQuery *query;
  SmallVector<Step, 4> steps;

  StringRef name() const { return function->getName(); }
  Value *simplify(Instruction *instruction) const {
    return simplifyInstruction(instruction, query->getWithInstruction(instruction));
  }
  bool check() const {
    return all_of(steps, [&](const Step &step) { return simplify(step.instruction) == step.answer; });
  }
  bool isReduced() const { return !isa<Instruction>(function->front().getTerminator()->getOperand(0)); }
};

// Replaces the uses of each instruction that simplifies, but erases none. So simplifying them all again asks LLVM
// the same questions, without the cost of changing the function.
Case simplifyOnce(Function &function, const SimplifyQuery &query) {
  Case result{&function, &query};
  for (Instruction &instruction : function.front()) {
    if (instruction.isTerminator()) break;
    Value *answer = result.simplify(&instruction);
    result.steps.push_back({&instruction, answer});
    if (answer) instruction.replaceAllUsesWith(answer);
  }
  return result;
}
} // namespace

int main(int, char **arguments) {
  LLVMContext context;
  SMDiagnostic diagnostic;
  auto module = parseAssemblyFile(arguments[2], diagnostic, context);
  if (!module) {
    diagnostic.print("simplify", errs());
    return 1;
  }
  SimplifyQuery query(module->getDataLayout());
  std::vector<Case> cases;
  for (Function &function : *module)
    if (!function.isDeclaration()) cases.push_back(simplifyOnce(function, query));
  if (StringRef(arguments[1]) == "time")
    answerRequests(cases);
  else
    outs() << count_if(cases, [](const Case &each) { return each.isReduced(); }) << '\n';
}
