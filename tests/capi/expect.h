// What the C tests share.
#ifndef PLIANT_TESTS_CAPI_EXPECT_H
#define PLIANT_TESTS_CAPI_EXPECT_H

#include <pliant/player.h>

void expect(int holds, const char* claim, const char* file, int line);
#define EXPECT(claim) expect(claim, #claim, __FILE__, __LINE__)

int is_near(float number, float wanted);
int is_at(PliantVec2 point, float x, float y);
int is_text(const char* text, const char* wanted);

// In "arm", the bone "arm" at (10, 10) carries the part "sleeve", from (10, 8) to (30, 12). The
// clip "raise" turns it to 90 degrees in 2 s, and "slide" moves it 10 down each second. The bone
// and the part are the first of their kinds. "coat" has a bone "arm" too, and one that "arm" lacks.
PliantRig* load(const char* name);
PliantActor* create(const char* name);

// The index of something that the actor's rig must have.
int find(const PliantActor* actor, PliantKind kind, const char* name);

void test_results(void);
void test_bad_input(void);
void test_crowd(void);
void test_voice(void);

#endif
