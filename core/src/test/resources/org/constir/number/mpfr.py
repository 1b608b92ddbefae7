"""Answers each line "FUNCTION BITS ARGUMENT..." of standard input with MPFR's value.

Numbers are hexadecimal. A value is cut to BITS bits, and gets one more, set bit if anything was
lost, so that it rounds to fewer bits in every mode as the exact value does. An infinity that
comes from finite arguments is followed by "pole".
"""
import functools
import sys

import gmpy2

FUNCTIONS = {"pow": lambda x, y: x**y}
context = gmpy2.get_context()
context.round = gmpy2.RoundToZero


@functools.cache
def number(text):
    # The widest is a pair of doubles.
    return gmpy2.mpfr(text, min(4 * len(text), 2200), 16)


def answer(name, bits, *texts):
    arguments = list(map(number, texts))
    context.precision = int(bits)
    context.clear_flags()
    value = (FUNCTIONS.get(name) or getattr(gmpy2, name))(*arguments)
    if gmpy2.is_nan(value):
        return "nan"
    sign = "-" if gmpy2.is_signed(value) else ""
    if gmpy2.is_infinite(value):
        return sign + ("inf pole" if context.divzero else "inf")
    if not value:
        return sign + ("0x1p-99999" if context.inexact else "0")
    digits, exponent = value.as_mantissa_exp()
    return f"{sign}0x{2 * abs(int(digits)) + context.inexact:x}p{exponent - 1}"


sys.stdout.writelines(answer(*line.split()) + "\n" for line in sys.stdin)
