#include "formats/renpy/catalog.hpp"

#include <pliant/actor.hpp>

#include "formats/renpy/game_rig.hpp"
#include "runtime/rig_data.hpp"

namespace pliant::renpy {
namespace {

using nlohmann::json;

// A list of {"name"} and what `describe` adds for each index.
json listed(const Rig& rig, Kind kind, const auto& describe) {
  json list = json::array();
  for (int i = 0; i < rig.count(kind); ++i) {
    json entry = {{"name", rig.name(kind, i)}};
    describe(i, entry);
    list.push_back(std::move(entry));
  }
  return list;
}

json names_of(const Rig& rig, Kind kind) {
  json names = json::array();
  for (int i = 0; i < rig.count(kind); ++i) {
    names.push_back(rig.name(kind, i));
  }
  return names;
}

// The sounds that loop for as long as the rig is shown.
json ambient_of(const Rig& outermost, const RigData& rig) {
  json sounds = json::array();
  for (const AmbientRow& row : rig.ambient) {
    if (row.loop != 0) {
      sounds.push_back({outermost.name(Kind::sound, static_cast<int>(row.sound)), row.volume});
    }
  }
  return sounds;
}

json expressions_of(const Rig& rig) {
  return listed(rig, Kind::expression, [&](int i, json& entry) {
    const ExpressionRow& row = rig.data().expressions[i];
    entry["group"] = row.group;
    entry["swaps"] = row.variants.count + row.locked_variants.count > 0;
    if (const std::optional<float> mouth = mouth_of_expression(rig, i)) {
      entry["mouth"] = *mouth;
      entry["speaking"] = speaking_twin(rig.name(Kind::expression, i));
    }
  });
}

json props_of(const Rig& rig, const Actor& actor) {
  return listed(rig, Kind::prop, [&](int i, json& entry) {
    const PropRow& row = rig.data().props[i];
    const Rig& own = rig.data().prop_rigs[row.rig];
    entry["group"] = row.group;
    entry["on"] = actor.is_on(Kind::prop, i);
    entry["clips"] = names_of(own, Kind::clip);
    entry["poses"] = names_of(own, Kind::pose);
    entry["clip"] = row.clip < 0 ? json() : json(own.name(Kind::clip, row.clip));
    entry["pose"] = row.pose < 0 ? json() : json(own.name(Kind::pose, row.pose));
    entry["ambient"] = ambient_of(rig, own.data());
  });
}

}  // namespace

json catalog_of(const Rig& rig) {
  const RigData& data = rig.data();
  const Actor actor(rig);
  const auto& [width, color] = data.whole[0].outline;
  const int state = actor.status().state;
  const auto describe_outfit = [&](int i, json& entry) {
    entry["group"] = data.outfits[i].group;
    entry["on"] = actor.is_on(Kind::outfit, i);
  };
  const auto describe_clip = [&](int i, json& entry) {
    const ClipInfo clip = rig.clip(i);
    entry["duration"] = clip.duration;
    entry["loop"] = std::array{"once", "loop", "ping_pong"}[static_cast<std::size_t>(clip.loop)];
  };
  return {
      {"expression", expressions_of(rig)},
      {"outfit", listed(rig, Kind::outfit, describe_outfit)},
      {"prop", props_of(rig, actor)},
      {"clip", listed(rig, Kind::clip, describe_clip)},
      {"pose", listed(rig, Kind::pose, [](int, json&) {})},
      {"limbs",
       {{"constraint", names_of(rig, Kind::constraint)}, {"bone", names_of(rig, Kind::bone)}}},
      {"first_state", state < 0 ? json() : json(rig.name(Kind::state, state))},
      {"blinks", data.whole[0].life.blinks},
      {"outline", {width, {color.r, color.g, color.b, color.a}}},
      {"ambient", ambient_of(rig, data)},
  };
}

}  // namespace pliant::renpy
