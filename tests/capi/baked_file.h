#ifndef PLIANT_TESTS_CAPI_BAKED_FILE_H
#define PLIANT_TESTS_CAPI_BAKED_FILE_H

#include <pliant/player.h>

#ifdef __cplusplus
extern "C" {
#endif

// The .pliant file of the character in tests/capi/NAME.
const void* baked_file(const char* name, size_t* size);

#ifdef __cplusplus
}
#endif

#endif
