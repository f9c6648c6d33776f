#include "edit/weights/shares.hpp"

#include <algorithm>
#include <cmath>

namespace pliant::edit {
namespace {

constexpr std::size_t most_bones_to_a_vertex = 4;
constexpr float steps_of_a_weight = 10000;
constexpr float least_kept_weight = 0.001F;

void keep_largest(BoneShares& shares, std::size_t count, float total) {
  std::ranges::sort(shares, [](const Influence& a, const Influence& b) {
    return a.weight != b.weight ? a.weight > b.weight : a.bone < b.bone;
  });
  shares.resize(std::min(shares.size(), count));
  float sum = 0;
  for (const Influence& share : shares) {
    sum += share.weight;
  }
  for (Influence& share : shares) {
    share.weight *= total / sum;
  }
}

}  // namespace

float share_of(std::span<const Influence> shares, std::string_view bone) {
  float sum = 0;
  for (const Influence& share : shares) {
    sum += share.bone == bone ? share.weight : 0;
  }
  return sum;
}

void add_shares(BoneShares& sum, std::span<const Influence> added, float factor) {
  for (const Influence& share : added) {
    const auto found = std::ranges::find(sum, share.bone, &Influence::bone);
    if (found == sum.end()) {
      sum.push_back({share.bone, share.weight * factor});
    } else {
      found->weight += share.weight * factor;
    }
  }
}

void tidy_shares(BoneShares& shares) {
  keep_largest(shares, most_bones_to_a_vertex, 1);
  std::erase_if(shares, [](const Influence& share) { return share.weight < least_kept_weight; });
  float steps_left = steps_of_a_weight;
  for (Influence& share : std::span(shares).subspan(1)) {
    const float steps = std::round(share.weight * steps_of_a_weight);
    share.weight = steps / steps_of_a_weight;
    steps_left -= steps;
  }
  shares.front().weight = steps_left / steps_of_a_weight;
}

void set_share(BoneShares& shares, const std::string& bone, float weight, const std::string& heir) {
  std::erase_if(shares,
                [&](const Influence& share) { return share.bone == bone || share.weight <= 0; });
  if (shares.empty()) {
    shares.push_back({heir.empty() ? bone : heir, 1});
    if (heir.empty()) {
      return;
    }
  }
  // Room is made first, or a brush could never build a fifth bone up from nothing.
  keep_largest(shares, most_bones_to_a_vertex - (weight < least_kept_weight ? 0 : 1), 1 - weight);
  shares.push_back({bone, weight});
  tidy_shares(shares);
}

}  // namespace pliant::edit
