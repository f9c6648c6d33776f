// Sounds to hear, and what the mouth makes of them.
#pragma once

#include <array>
#include <vector>

#include "voice/track.hpp"

namespace pliant {

inline constexpr int test_rate = 16000;

// One channel, at that rate.
using Signal = std::vector<float>;

// In hertz. These are a man's.
using Formants = std::array<double, 3>;
inline constexpr Formants vowel_ee = {270, 2290, 3010};
inline constexpr Formants vowel_ah = {730, 1090, 2440};
inline constexpr Formants vowel_oo = {300, 870, 2240};

// Each but silence has a root mean square of 0.05.
Signal silence(double seconds);
Signal vowel(const Formants& formants, double hertz, double seconds, double vibrato = 0.02);
Signal hiss(double seconds);
Signal fan(double seconds);
Signal hum(double hertz, double seconds);

Signal scaled(Signal signal, float factor);
Signal mixed(Signal first, const Signal& second);
Signal in_turn(std::initializer_list<Signal> signals);
Signal stereo(const Signal& left, const Signal& right);

// Frame i is the mouth once i / 100 seconds were heard.
MouthTrack heard_live(const Signal& signal, int channel_count = 1, float sensitivity = 0.5F,
                      int rate = test_rate);
MouthTrack heard_whole(const Signal& signal, int channel_count = 1);

float widest(const MouthTrack& track, double from = 0, double to = 1e9);
float narrowest(const MouthTrack& track, double from, double to);

}  // namespace pliant
