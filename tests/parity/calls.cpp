#include "parity/calls.hpp"

#include <algorithm>
#include <iterator>
#include <sstream>

#include <pliant/error.hpp>

#include "character/names.hpp"

namespace pliant::parity {
namespace {

template <typename Enum>
Enum named(const std::string& name) {
  const auto& names = names_of(Enum{});
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw Error("the script has the unknown word " + name, "mend it");
  }
  return static_cast<Enum>(found - names.begin());
}

int index_of(const Actor& actor, Kind kind, const std::string& name) {
  const int index = actor.rig().find(kind, name);
  if (index < 0) {
    throw Error("the script has the unknown name " + name, "mend it");
  }
  return index;
}

// The arguments of a call, by their places.
struct Words {
  std::vector<std::string> text;
  const Actor& actor;
  Cast& cast;

  // Through a double, as Python and JavaScript read it.
  float number(std::size_t at) const { return static_cast<float>(std::stod(text.at(at))); }
  bool flag(std::size_t at) const { return number(at) != 0; }
  Vec2 point(std::size_t at) const { return {number(at), number(at + 1)}; }
  std::uint8_t byte(std::size_t at) const { return static_cast<std::uint8_t>(number(at)); }

  // What the first argument names.
  int subject(Kind kind) const { return index_of(actor, kind, text.at(0)); }

  int layer(std::size_t at) const {
    const auto added = cast.added_layers.find(text.at(at));
    return added != cast.added_layers.end() ? added->second
                                            : index_of(actor, Kind::layer, text.at(at));
  }

  PlayOptions play_options() const {
    PlayOptions options = {layer(1), number(2), number(3)};
    if (text.at(4) != "-") {
      options.loop = named<LoopMode>(text.at(4));
    }
    return options;
  }

  Property property() const { return named<Property>(text.at(1)); }
  int owner() const { return text.at(0) == "-" ? 0 : subject(*owner_of(property())); }
};

using Call = void (*)(Actor&, const Words&);
using W = const Words&;

void add_layer(Actor& actor, const Words& words) {
  std::vector<int> bones;
  for (std::size_t at = 3; at < words.text.size(); ++at) {
    bones.push_back(index_of(actor, Kind::bone, words.text[at]));
  }
  words.cast.added_layers[words.text.at(0)] =
      actor.add_layer({words.flag(1), words.number(2), bones});
}

void bind_skin(Actor& actor, const Words& words) {
  if (words.text.at(0) == "hero") {
    actor.bind(words.cast.hero);
  } else {
    actor.unbind();
  }
}

const std::map<std::string, Call> calls = {
    {"play", [](Actor& a, W w) { a.play(w.subject(Kind::clip), w.play_options()); }},
    {"queue", [](Actor& a, W w) { a.queue(w.subject(Kind::clip), w.play_options()); }},
    {"stop", [](Actor& a, W w) { a.stop(w.layer(0), w.number(1)); }},
    {"seek", [](Actor& a, W w) { a.seek(w.layer(0), w.number(1)); }},
    {"set_speed", [](Actor& a, W w) { a.set_speed(w.layer(0), w.number(1)); }},
    {"set_layer_weight", [](Actor& a, W w) { a.set_layer_weight(w.layer(0), w.number(1)); }},
    {"add_layer", add_layer},
    {"set_parameter",
     [](Actor& a, W w) { a.set_parameter(w.subject(Kind::parameter), w.number(1)); }},
    {"set_state", [](Actor& a, W w) { a.set_state(w.subject(Kind::state), w.number(1)); }},
    {"set_pose", [](Actor& a, W w) { a.set_pose(w.subject(Kind::pose), w.number(1)); }},
    {"hold", [](Actor& a, W w) { a.hold(w.property(), w.owner(), w.number(2)); }},
    {"release", [](Actor& a, W w) { a.release(w.property(), w.owner()); }},
    {"set_variant", [](Actor& a, W w) { a.set_variant(w.subject(Kind::part), w.text.at(1)); }},
    {"reset_to_rest", [](Actor& a, W) { a.reset_to_rest(); }},
    {"set_placement", [](Actor& a, W w) { a.set_placement({w.point(0), w.point(2), w.point(4)}); }},
    {"set_target",
     [](Actor& a, W w) { a.set_target(w.subject(Kind::constraint), w.point(1), w.number(3)); }},
    {"release_target", [](Actor& a, W w) { a.release_target(w.subject(Kind::constraint)); }},
    {"set_wind", [](Actor& a, W w) { a.set_wind(w.point(0)); }},
    {"reset_springs", [](Actor& a, W) { a.reset_springs(); }},
    {"set_springs", [](Actor& a, W w) { a.set_springs(w.flag(0)); }},
    {"set_alive", [](Actor& a, W w) { a.set_alive(w.flag(0), w.byte(1)); }},
    {"set_outfit", [](Actor& a, W w) { a.set_outfit(w.subject(Kind::outfit), w.flag(1)); }},
    {"set_prop", [](Actor& a, W w) { a.set_prop(w.subject(Kind::prop), w.flag(1)); }},
    {"set_expression",
     [](Actor& a, W w) { a.set_expression(w.subject(Kind::expression), w.flag(1), w.number(2)); }},
    {"bind", bind_skin},
    {"set_opacity", [](Actor& a, W w) { a.set_opacity(w.number(0)); }},
    {"set_outline",
     [](Actor& a, W w) {
       a.set_outline({w.number(0), {w.byte(1), w.byte(2), w.byte(3), w.byte(4)}});
     }},
};

Actor& actor_named(const std::string& name, Cast& cast) {
  if (name == "coat") {
    return cast.coat;
  }
  const std::string prop = name.substr(name.find('/') + 1);
  return name == "hero" ? cast.hero : *cast.hero.prop(index_of(cast.hero, Kind::prop, prop));
}

}  // namespace

void perform(const std::string& line, Cast& cast) {
  std::istringstream words(line);
  std::string name;
  std::string call;
  words >> name >> call;
  Actor& actor = actor_named(name, cast);
  calls.at(call)(actor, {{std::istream_iterator<std::string>(words), {}}, actor, cast});
}

}  // namespace pliant::parity
