package org.constir.frontend.type;

/** The source language, where the rules of C and C++ differ. */
public enum Language {
  /** C23 with the GNU extensions. */
  C,
  /** C++20 with the GNU extensions. */
  CXX
}
