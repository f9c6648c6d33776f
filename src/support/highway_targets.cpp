// The two functions that Highway's run-time dispatch calls. Highway is packaged only as a shared
// library, and with these Pliant's own need nothing beside them. They are weak, so that a host may
// link Highway too.
#ifdef PLIANT_CHOOSES_WIDTH
#include <hwy/targets.h>

namespace hwy {

// Only the targets that cmake/highway.cmake leaves enabled. The compiler's test also asks whether
// the operating system saves the wider registers.
[[gnu::weak]] int64_t SupportedTargets() {  // NOLINT(readability-identifier-naming)
  int64_t targets = HWY_STATIC_TARGET;
  if (__builtin_cpu_supports("x86-64-v3") && __builtin_cpu_supports("aes") &&
      __builtin_cpu_supports("pclmul")) {
    targets |= HWY_AVX2;
    targets |= __builtin_cpu_supports("x86-64-v4") ? HWY_AVX3 : 0;
  }
  return targets;
}

[[gnu::weak]] ChosenTarget& GetChosenTarget() {  // NOLINT(readability-identifier-naming)
  static ChosenTarget chosen;
  return chosen;
}

}  // namespace hwy
#endif
