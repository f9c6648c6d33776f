// story HERO.pliant
#include <array>
#include <cmath>
#include <fstream>
#include <iostream>
#include <sstream>
#include <vector>

#include <pliant/actor.hpp>
#include <pliant/crowd.hpp>
#include <pliant/voice.hpp>

namespace {

using pliant::Actor;
using pliant::Kind;
using pliant::Property;
using pliant::Rig;

void say(const char* label, const auto&... values) {
  ((std::cout << label) << ... << (std::ostringstream() << ' ' << values).str()) << '\n';
}

void report(Actor& actor, const char* label, float seconds) {
  actor.update(seconds);
  const pliant::Vec2 hand = actor.bone_world(actor.rig().find(Kind::bone, "forearm/tip")).origin;
  const pliant::Bounds box = actor.bounds();
  say(label, hand.x, hand.y, box.min.x, box.max.y, actor.visible_part_count());
}

void describe(const Rig& rig) {
  say("rig", rig.count(Kind::bone), rig.name(Kind::bone, rig.bone(2).parent), rig.canvas().right(),
      rig.page_count(), rig.page(0).encoded.size());
  say("things", rig.clip(rig.find(Kind::clip, "walk")).duration, rig.control(0).max,
      rig.parameter(0).max, rig.sound(0).size());
}

void play(Actor& actor, const Rig& rig) {
  actor.set_parameter(rig.find(Kind::parameter, "speed"), 1.5F);
  for (int frame = 0; frame < 18; ++frame) {
    actor.update(1.0F / 60);
  }
  actor.set_state(rig.find(Kind::state, "hurt"), 0.2F);
  report(actor, "states", 0.1F);

  actor.play(rig.find(Kind::clip, "walk"), {.fade = 0.2F, .loop = pliant::LoopMode::once});
  actor.queue(rig.find(Kind::clip, "run"));
  actor.set_speed(0, 1.5F);
  actor.seek(0, 0.1F);
  report(actor, "clips", 0.7F);
  say("status", actor.status().time, actor.events().size(), actor.events().front().name);

  const std::array arm = {rig.find(Kind::bone, "arm")};
  const int layer = actor.add_layer({.additive = false, .weight = 1, .bones = arm});
  actor.play(rig.find(Kind::clip, "wave"), {.layer = layer, .speed = 1});
  actor.set_layer_weight(layer, 0.5F);
  actor.set_pose(rig.find(Kind::pose, "crouch"), 0.5F);
  report(actor, "layers", 0.2F);
  actor.stop(layer, 0);
}

void direct(Actor& actor, const Rig& rig) {
  const int spine = rig.find(Kind::bone, "spine");
  actor.set_bone(spine, actor.bone_local(spine));
  actor.release_bone(spine);
  actor.hold(Property::rotation, spine, 10);
  actor.set_control(rig.find(Kind::control, "head_yaw"), 20);
  actor.set_variant(rig.find(Kind::part, "mouth"), "");
  report(actor, "held", 0);
  say("value", actor.value(Property::value, 0));
  actor.release(Property::rotation, spine);
  actor.release_control(0);
  actor.reset_to_rest();

  actor.set_placement(pliant::to_affine({.x = 10, .scale_x = 2, .scale_y = 2}));
  actor.set_target(rig.find(Kind::constraint, "reach"), {260, 120}, 0);
  actor.set_wind({300, 0});
  actor.reset_springs();
  actor.set_springs(true);
  actor.set_alive(true, 7);
  report(actor, "world", 0.25F);
  actor.release_target(rig.find(Kind::constraint, "reach"));

  actor.set_outfit(rig.find(Kind::outfit, "winter"), true);
  actor.set_prop(rig.find(Kind::prop, "lantern"), true);
  actor.set_expression(rig.find(Kind::expression, "happy"), true, 0);
  actor.set_opacity(0.5F);
  actor.set_outline({.width = 2, .color = {0, 0, 0, 255}});
  report(actor, "dressed", 0);
  say("drawn", actor.is_on(Kind::outfit, 0), actor.prop(0)->rig().count(Kind::bone),
      actor.draw_list().groups[0].opacity, actor.visible_part(0).name);
  say("hit", actor.hit_test({210, 220}).value_or(pliant::PartView()).name,
      actor.part_contains(rig.find(Kind::part, "body"), {210, 220}));
}

void gather(Actor& actor, const Rig& rig) {
  std::vector<std::string> lost_tracks;
  Actor skin(rig.with_clips_of(rig, &lost_tracks));
  const std::vector<int> unmatched = skin.bind(actor);
  const std::array both = {&actor, &skin};
  pliant::Crowd(2).update(both, 0.1F);
  pliant::Crowd hosted([](int count, const pliant::Crowd::Task& task) {
    for (int index = 0; index < count; ++index) {
      task(index);
    }
  });
  say("crowd", unmatched.size(), !hosted.merge(both).indices.empty(), skin.bone_world(3).origin.x);
  skin.unbind();
}

void listen() {
  std::vector<float> samples(8000);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    samples[i] = static_cast<float>(i % 100) / 100 - 0.5F;
  }
  pliant::Voice voice(16000, 1);
  voice.set_sensitivity(0.6F);
  voice.hear(samples);
  say("voice", voice.level(0) > 0.5F, voice.mouth_open() <= 1, std::abs(voice.mouth_shape()) <= 1);
}

}  // namespace

int main(int argc, char** argv) {
  std::ostringstream file;
  file << std::ifstream(argc == 2 ? argv[1] : "", std::ios::binary).rdbuf();
  std::string error;
  const std::optional<Rig> rig = Rig::load(std::as_bytes(std::span(file.view())), &error);
  if (!rig) {
    std::cerr << error << '\n';
    return 1;
  }
  describe(*rig);
  Actor actor(*rig);
  report(actor, "rest", 0);
  play(actor, *rig);
  direct(actor, *rig);
  gather(actor, *rig);
  listen();
}
