// The counterpart of Workloads.java and Misses.java on libLLVM.
// usage: workloads LAYOUT NAME    prints the workload's median time, in nanoseconds an operation
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <iostream>
#include <random>

using namespace llvm;
using Column = std::vector<Constant *>;

namespace {
constexpr int Inputs = 4096;
constexpr int Globals = 1024;
constexpr double RunNanoseconds = 3e9;

std::string chosen;

void keep(Constant *result) { asm volatile("" : : "r"(result)); }

template <typename Work> double nanoseconds(Work work) {
  auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
}

// Samples the chosen workload for a few seconds, and at least five times.
void measure(const std::string &name, int operations, std::function<double()> sample) {
  if (name != chosen) return;
  std::vector<double> samples;
  for (double total = 0; total < RunNanoseconds || samples.size() < 5; total += samples.back())
    samples.push_back(sample());
  auto middle = samples.begin() + samples.size() / 2;
  std::nth_element(samples.begin(), middle, samples.end());
  std::cout << *middle / operations << '\n';
}

// The first sweep makes the results, so that every timed one finds them.
template <typename Operation> void timeSweeps(const char *name, Operation operation) {
  auto sweep = [&] {
    for (int i = 0; i < Inputs; i++) keep(operation(i));
  };
  sweep();
  measure(name, 50 * Inputs, [&] {
    return nanoseconds([&] {
      for (int round = 0; round < 50; round++) sweep();
    });
  });
}

Column column(int size, std::function<Constant *(int)> make) {
  Column values;
  for (int i = 0; i < size; i++) values.push_back(make(i));
  return values;
}

Column variables(Module &module, Type *type, int count) {
  return column(count, [&](int i) { return module.getOrInsertGlobal("g" + std::to_string(i), type); });
}

void timeHitsAndFolds(const char *layoutString) {
  LLVMContext context;
  Module module("workloads", context);
  DataLayout layout(layoutString);
  module.setDataLayout(layout);
  std::mt19937_64 bits(1);
  IntegerType *i32 = Type::getInt32Ty(context), *i64 = Type::getInt64Ty(context);
  Type *table = ArrayType::get(StructType::get(i32, i64, Type::getDoubleTy(context)), 1024);

  Column globals = variables(module, table, Globals);
  Column addresses = column(Globals, [&](int i) { return ConstantExpr::getPtrToInt(globals[i], i64); });
  std::vector<uint64_t> numbers(Inputs);
  std::generate(numbers.begin(), numbers.end(), std::ref(bits));
  Column longs = column(Inputs, [&](int i) { return ConstantInt::get(i64, numbers[i]); });
  Column divisors = column(Inputs, [&](int) { return ConstantInt::get(i64, (bits() >> 32) | 1); });
  Column wides = column(2 * Inputs, [&](int) { return ConstantInt::get(context, APInt(128, {bits(), bits()})); });
  Column doubles = column(2 * Inputs, [&](int) {
    return ConstantFP::get(context, APFloat(std::uniform_real_distribution<>(1, 1001)(bits)));
  });
  Column quads = column(2 * Inputs, [&](int) {
    APInt twoToFour(128, {bits(), (bits() >> 16) | (uint64_t{1} << 62)});
    return ConstantFP::get(context, APFloat(APFloat::IEEEquad(), twoToFour));
  });
  Column vectors = column(2 * Inputs, [&](int) {
    return ConstantVector::get(column(8, [&](int) { return ConstantInt::get(i32, uint32_t(bits())); }));
  });
  Column rows = column(Inputs, [&](int) { return ConstantInt::get(i64, bits() % 1024); });
  Column fields = column(Inputs, [&](int) { return ConstantInt::get(i32, bits() % 3); });
  Constant *zero = ConstantInt::get(i64, 0);
  Column unknownRows = column(Inputs, [&](int) { return addresses[bits() % Globals]; });
  auto sum = [&](int i) { return ConstantExpr::getAdd(addresses[i % Globals], longs[i]); };
  auto field = [&](const Column &row, int i) {
    Constant *path[] = {zero, row[i], fields[i]};
    return ConstantExpr::getInBoundsGetElementPtr(table, globals[i % Globals], path);
  };
  Column fieldAddresses = column(Inputs, [&](int i) { return field(rows, i); });
  for (int i = 0; i < Inputs; i++)
    if (!is_contained(sum(i)->operands(), longs[i]) || !is_contained(field(unknownRows, i)->operands(), unknownRows[i]))
      reportFatalInternalError("an operation folds, and is no hit");

  using I = Instruction;
  static const unsigned onIntegers[] = {I::Add, I::Sub, I::Mul, I::And, I::Or, I::Xor, I::UDiv, I::SRem};
  static const unsigned onFloats[] = {I::FAdd, I::FSub, I::FMul, I::FDiv};
  auto foldHalves = [&](unsigned opcode, const Column &values, int i) {
    return ConstantFoldBinaryOpOperands(opcode, values[i], values[Inputs + i], layout);
  };
  timeSweeps("int.hit", [&](int i) { return ConstantInt::get(i64, numbers[i]); });
  timeSweeps("binary.hit", sum);
  timeSweeps("gep.hit", [&](int i) { return field(unknownRows, i); });
  timeSweeps("fold.i64", [&](int i) {
    return ConstantFoldBinaryOpOperands(onIntegers[i % 8], longs[i], divisors[i], layout);
  });
  timeSweeps("fold.i128", [&](int i) { return foldHalves(onIntegers[i % 8], wides, i); });
  timeSweeps("fold.double", [&](int i) { return foldHalves(onFloats[i % 4], doubles, i); });
  timeSweeps("fold.fp128", [&](int i) { return foldHalves(onFloats[i % 4], quads, i); });
  timeSweeps("fold.v8i32", [&](int i) { return foldHalves(onIntegers[i % 6], vectors, i); });
  timeSweeps("fold.gep", [&](int i) { return ConstantFoldConstant(fieldAddresses[i], layout); });
}

double timeMisses(int thousands) {
  LLVMContext context;
  Module module("misses", context);
  IntegerType *i64 = Type::getInt64Ty(context);
  Column globals = variables(module, i64, 1000);
  Column addresses = column(1000, [&](int i) { return ConstantExpr::getPtrToInt(globals[i], i64); });
  Column addends = column(thousands, [&](int i) { return ConstantInt::get(i64, i + 1); });
  return nanoseconds([&] {
    for (Constant *addend : addends)
      for (Constant *address : addresses) keep(ConstantExpr::getAdd(address, addend));
  });
}
} // namespace

int main(int, char **arguments) {
  chosen = arguments[2];
  timeHitsAndFolds(arguments[1]);
  for (int thousands : {100, 1000})
    measure("binary.miss/" + std::to_string(thousands) + "k", 1000 * thousands, [&] { return timeMisses(thousands); });
}
