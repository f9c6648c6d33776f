// The two functions that Highway's run-time dispatch calls. Highway is packaged only as a shared
// library, and with these the player's own needs nothing beside it.
#include <hwy/targets.h>

namespace hwy {

// Only the targets that cmake/libraries.cmake leaves enabled. The compiler's test also asks whether
// the operating system saves the wider registers.
int64_t SupportedTargets() {  // NOLINT(readability-identifier-naming)
  int64_t targets = HWY_STATIC_TARGET;
#if HWY_ARCH_X86_64
  if (__builtin_cpu_supports("x86-64-v3") && __builtin_cpu_supports("aes") &&
      __builtin_cpu_supports("pclmul")) {
    targets |= HWY_AVX2;
    targets |= __builtin_cpu_supports("x86-64-v4") ? HWY_AVX3 : 0;
  }
#endif
  return targets;
}

ChosenTarget& GetChosenTarget() {  // NOLINT(readability-identifier-naming)
  static ChosenTarget chosen;
  return chosen;
}

}  // namespace hwy
