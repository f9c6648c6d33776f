// The standard clips, each as a function of time that is fitted to one body. The body must outlive
// the result.
#pragma once

#include "rigger/clips/stance.hpp"

namespace pliant {

// gestures.cpp
Performance idle(const Body& body);
Performance nod(const Body& body);    // needs a head
Performance shake(const Body& body);  // needs a head
Performance talk(const Body& body);   // needs a head
Performance wave(const Body& body);   // needs a waving arm

// The arm that is raised highest already, or else the freer one; null if none is clear and empty.
const Limb* waving_arm(const Body& body);

// travel.cpp; neither can have a cut
Performance walk(const Body& body);  // needs two clear legs
Performance jump(const Body& body);

// carriage.cpp: what every clip shares.

// Both arms are held straight out. One alone is a gesture, and stays as drawn.
bool is_in_t_pose(const Body& body);

// The drawn pose, except that the arms of a T-pose come down.
ArmAngles relaxed(const Body& body);

// From 0 for a stump to 1 for a limb that is four times as long as it is wide.
float slenderness(const Body& body, const Limb& limb);

enum class ArmPart { upper, lower };  // the lower runs from the elbow to the fingertips

// Degrees outwards from straight down, as drawn.
float elevation(const Body& body, const Limb& arm, ArmPart part);

// Sets each arm to relaxed plus a swing, which `raise(arm, lag)` gives for a bone that lags by that
// many seconds. An upper arm swings only as far as it is free.
void swing_arms(const Body& body, const std::function<float(const Limb&, float)>& raise,
                Stance& stance);

// Sends a wave down each of a creature's tails, necks and feelers. `raise` is as above.
void swing_appendages(const Body& body, const std::function<float(const Limb&, float)>& raise,
                      Stance& stance);

// Moves the hips by shares of the legs' length, over planted feet.
void shift_hips(const Body& body, Vec2 shares, Stance& stance);

}  // namespace pliant
