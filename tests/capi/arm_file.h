#ifndef PLIANT_TESTS_CAPI_ARM_FILE_H
#define PLIANT_TESTS_CAPI_ARM_FILE_H

#include <pliant/player.h>

#ifdef __cplusplus
extern "C" {
#endif

// A .pliant file. On a canvas of 40 x 20, the bone "arm" at (10, 10) carries a rectangle from
// (10, 8) to (30, 12). The clip "raise" turns it to 90 degrees in 2 s, and the control "reach",
// from 0 to 1, slides it 5 pixels right. The bytes of its one page are "png".
const void* arm_file(size_t* size);

#ifdef __cplusplus
}
#endif

#endif
