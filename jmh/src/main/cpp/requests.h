// The counterpart of Timer.java. A case has a name() that starts with its family and a dot, and can check() its answer anew.
#include <llvm/Support/ErrorHandling.h>

#include <chrono>
#include <iostream>
#include <vector>

template <typename Case> void sweep(const std::vector<Case> &cases) {
  for (const Case &each : cases)
    if (!each.check()) llvm::reportFatalInternalError("an answer changed");
}

// Reads lines of a family, or "all", and a time in nanoseconds. Answers each with the mean time of a case.
template <typename Case> void answerRequests(const std::vector<Case> &all) {
  using Clock = std::chrono::steady_clock;
  std::string family;
  for (long nanoseconds; std::cin >> family >> nanoseconds;) {
    std::vector<Case> cases;
    for (const Case &each : all)
      if (family == "all" || each.name().split('.').first == family) cases.push_back(each);
    sweep(cases); // Fills the processor's caches.
    auto start = Clock::now();
    std::chrono::nanoseconds elapsed{};
    double count = 0;
    for (; elapsed.count() < nanoseconds; elapsed = Clock::now() - start) {
      sweep(cases);
      count += cases.size();
    }
    std::cout << elapsed.count() / count << std::endl;
  }
}
