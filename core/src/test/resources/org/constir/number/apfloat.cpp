// Answers each line "OPERATION FORMAT MODE OPERAND..." of a file with APFloat's bits and flags.
// Formats and modes are the names of constir's constants. Floats are hexadecimal bit patterns, and
// an integer is its width and such a pattern.
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>

using namespace llvm;

static const std::map<std::string, const fltSemantics *> formats = {
    {"HALF", &APFloat::IEEEhalf()},
    {"BFLOAT", &APFloat::BFloat()},
    {"FLOAT", &APFloat::IEEEsingle()},
    {"DOUBLE", &APFloat::IEEEdouble()},
    {"X86_FP80", &APFloat::x87DoubleExtended()},
    {"FP128", &APFloat::IEEEquad()},
    {"PPC_FP128", &APFloat::PPCDoubleDouble()},
    {"TF32", &APFloat::FloatTF32()},
    {"F8E5M2", &APFloat::Float8E5M2()},
    {"F8E5M2_FNUZ", &APFloat::Float8E5M2FNUZ()},
    {"F8E4M3", &APFloat::Float8E4M3()},
    {"F8E4M3_FN", &APFloat::Float8E4M3FN()},
    {"F8E4M3_FNUZ", &APFloat::Float8E4M3FNUZ()},
    {"F8E4M3_B11_FNUZ", &APFloat::Float8E4M3B11FNUZ()},
    {"F8E3M4", &APFloat::Float8E3M4()},
    {"F8E8M0_FNU", &APFloat::Float8E8M0FNU()},
    {"F6E3M2_FN", &APFloat::Float6E3M2FN()},
    {"F6E2M3_FN", &APFloat::Float6E2M3FN()},
    {"F4E2M1_FN", &APFloat::Float4E2M1FN()}};

static const std::map<std::string, RoundingMode> modes = {
    {"NEAREST_EVEN", RoundingMode::NearestTiesToEven},
    {"NEAREST_AWAY", RoundingMode::NearestTiesToAway},
    {"TOWARD_ZERO", RoundingMode::TowardZero},
    {"TOWARD_POSITIVE", RoundingMode::TowardPositive},
    {"TOWARD_NEGATIVE", RoundingMode::TowardNegative}};

static APInt answer(std::istream &line, int &flags) {
  auto word = [&] {
    std::string text;
    line >> text;
    return text;
  };
  std::string op = word();
  const fltSemantics &format = *formats.at(word());
  RoundingMode mode = modes.at(word());
  auto real = [&] { return APFloat(format, APInt(APFloat::getSizeInBits(format), word(), 16)); };

  if (op == "parse" || op == "fromSigned" || op == "fromUnsigned") {
    APFloat x(format);
    if (op == "parse") {
      flags = cantFail(x.convertFromString(word(), mode));
    } else {
      int width = std::stoi(word());
      flags = x.convertFromAPInt(APInt(width, word(), 16), op == "fromSigned", mode);
    }
    return x.bitcastToAPInt();
  }

  APFloat x = real();
  bool unused;
  int exponent;
  if (op == "toSigned" || op == "toUnsigned") {
    APSInt integer(std::stoi(word()), op == "toUnsigned");
    flags = x.convertToInteger(integer, mode, &unused);
    return integer;
  } else if (op == "class") return APInt(16, x.classify());
  else if (op == "compare") return APInt(2, x.compare(real()));
  else if (op == "frexpExponent") {
    frexp(x, exponent, mode);
    return APInt(32, exponent, true);
  } else if (op == "add") flags = x.add(real(), mode);
  else if (op == "subtract") flags = x.subtract(real(), mode);
  else if (op == "multiply") flags = x.multiply(real(), mode);
  else if (op == "divide") flags = x.divide(real(), mode);
  else if (op == "mod") flags = x.mod(real());
  else if (op == "remainder") flags = x.remainder(real());
  else if (op == "integral") flags = x.roundToIntegral(mode);
  else if (op == "convert") flags = x.convert(*formats.at(word()), mode, &unused);
  else if (op == "scaleB") x = scalbn(x, std::stoi(word()), mode);
  else if (op == "frexp") x = frexp(x, exponent, mode);
  else if (op == "negate") x.changeSign();
  else if (op == "minNum") x = minnum(x, real());
  else if (op == "maximum") x = maximum(x, real());
  else if (op == "minimumNumber") x = minimumnum(x, real());
  else if (op == "largest") x = APFloat::getLargest(format, x.isNegative());
  else if (op == "smallest") x = APFloat::getSmallest(format, x.isNegative());
  else if (op == "smallestNormal") x = APFloat::getSmallestNormalized(format, x.isNegative());
  else if (op == "fma") {
    APFloat factor = real();
    flags = x.fusedMultiplyAdd(factor, real(), mode);
  } else abort();
  return x.bitcastToAPInt();
}

int main(int, char **argv) {
  std::ifstream file(argv[1]);
  for (std::string text; std::getline(file, text);) {
    std::istringstream line(text);
    int flags = 0;
    APInt bits = answer(line, flags);
    std::cout << toString(bits, 16, false, false, false) << ' ' << flags << '\n';
  }
}
