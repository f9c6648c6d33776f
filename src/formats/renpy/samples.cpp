#include "formats/renpy/samples.hpp"

#include <algorithm>
#include <set>

#include "formats/renpy/game_rig.hpp"
#include "formats/renpy/piece_store.hpp"
#include "formats/renpy/takes.hpp"
#include "runtime/names.hpp"

namespace pliant::renpy {
namespace {

// A slot that would need more looks than this is sampled for one choice at a time.
constexpr std::size_t most_looks_for_slot = 96;

// Things of which at most one is on.
struct Axis {
  Kind kind = Kind::outfit;
  std::vector<int> members;
};

// For each axis, the member that is on, or -1.
using Look = std::vector<int>;

// For each slot, the numbers of its runs: the still, each dial's levels, and then each take.
using Runs = std::vector<std::vector<int>>;

template <typename Row>
void add_axes(Kind kind, std::span<const Row> table, std::vector<Axis>& axes) {
  std::map<int, std::size_t> axis_of;
  for (std::size_t i = 0; i < table.size(); ++i) {
    if (table[i].group < 0 || !axis_of.contains(table[i].group)) {
      axis_of[table[i].group] = axes.size();
      axes.push_back({kind});
    }
    axes[axis_of[table[i].group]].members.push_back(static_cast<int>(i));
  }
}

class Sampler {
 public:
  Sampler(const Rig& rig, int expression_count, const Affine& placement)
      : rig_(rig), placement_(placement), takes_(takes_of(rig)), dials_(dials_of(rig)) {
    add_axes(Kind::expression, rig.data().expressions.first(expression_count), axes_);
    add_axes(Kind::outfit, rig.data().outfits, axes_);
    add_axes(Kind::prop, rig.data().props, axes_);
    const Actor actor(rig);
    for (const Axis& axis : axes_) {
      const auto on = std::ranges::find_if(
          axis.members, [&](int member) { return actor.is_on(axis.kind, member); });
      usual_.push_back(on == axis.members.end() ? -1 : *on);
    }
  }

  std::vector<std::byte> write(std::vector<std::string>& notes) {
    nlohmann::json index = describe();
    const std::vector<std::set<std::size_t>> needs = find_needs();
    nlohmann::json& slots = index["slots"] = nlohmann::json::array();
    for (std::size_t slot = 0; slot < needs.size(); ++slot) {
      slots.push_back(slot_json(slot, needs[slot]));
    }
    if (left_out_mixes_) {
      notes.emplace_back(
          "there are too many mixes of expressions, outfits and props to sample, so on the web and "
          "on phones some parts show only one of those that are chosen");
    }
    const std::vector<std::byte> pieces = store_.write(index);
    const std::string text = index.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
    std::vector<std::byte> file;
    for (int shift = 0; shift < 32; shift += 8) {
      file.push_back(static_cast<std::byte>(text.size() >> shift));
    }
    std::ranges::copy(std::as_bytes(std::span(text)), std::back_inserter(file));
    file.insert(file.end(), pieces.begin(), pieces.end());
    return file;
  }

 private:
  nlohmann::json describe() const {
    nlohmann::json index;
    for (const char* key : {"takes", "dials", "axes"}) {
      index[key] = nlohmann::json::array();
    }
    for (const Take& take : takes_) {
      index["takes"].push_back(take_json(rig_, take, dials_));
    }
    for (const Dial& dial : dials_) {
      const ControlInfo control = rig_.control(dial.control);
      index["dials"].push_back({control.name, control.rest, dial.levels});
    }
    for (std::size_t i = 0; i < axes_.size(); ++i) {
      nlohmann::json members = nlohmann::json::array();
      for (const int member : axes_[i].members) {
        members.push_back({member, rig_.name(axes_[i].kind, member)});
      }
      index["axes"].push_back({kind_names[static_cast<int>(axes_[i].kind)], usual_[i], members});
    }
    return index;
  }

  // With its dials at rest, whatever clips say: the plugin turns those.
  Actor dressed(const Look& look, bool speaking = false) const {
    Actor actor(rig_);
    actor.set_placement(placement_);
    actor.set_outline({});
    for (std::size_t i = 0; i < axes_.size(); ++i) {
      const int member = look[i] < 0 ? usual_[i] : look[i];
      if (axes_[i].kind == Kind::outfit) {
        actor.set_outfit(member, look[i] >= 0);
      } else if (axes_[i].kind == Kind::prop) {
        actor.set_prop(member, look[i] >= 0);
      } else if (look[i] >= 0) {
        const std::string twin = speaking_twin(rig_.name(Kind::expression, member));
        actor.set_expression(member, true);
        actor.set_expression(speaking ? rig_.find(Kind::expression, twin) : -1, true);
      }
    }
    for (const Dial& dial : dials_) {
      actor.set_control(dial.control, rig_.control(dial.control).rest);
    }
    return actor;
  }

  void add_runs(std::span<const Frame> frames, Runs& runs) {
    runs.resize(frames.front().size());
    for (std::size_t slot = 0; slot < runs.size(); ++slot) {
      runs[slot].push_back(store_.add_run(frames, slot));
    }
  }

  void add_still(Actor actor, Stance& stance, Runs& runs) {
    actor.update(0);
    const Frame frame = store_.capture(actor, stance);
    add_runs({&frame, 1}, runs);
  }

  Runs stills(const Look& look, Stance& stance) {
    Runs runs;
    add_still(dressed(look), stance, runs);
    for (const Dial& dial : dials_) {
      for (const float level : dial.levels) {
        Actor actor = dressed(look, dial.is_mouth);
        actor.set_control(dial.control, level);
        Stance unmoved;
        add_still(std::move(actor), unmoved, runs);
      }
    }
    return runs;
  }

  Runs stills(const Look& look) {
    Stance stance;
    return stills(look, stance);
  }

  const Runs& sampled(const Look& look) {
    const auto [found, is_new] = sampled_.try_emplace(look);
    if (is_new) {
      Stance stance;
      found->second = stills(look, stance);
      for (const Take& take : takes_) {
        Actor actor = dressed(look);
        std::vector<Frame> frames;
        play_take(actor, take, [&](int) { frames.push_back(store_.capture(actor, stance)); });
        add_runs(frames, found->second);
      }
    }
    return found->second;
  }

  // The looks that differ from `look` in this axis alone.
  std::vector<Look> changes(Look look, std::size_t axis) const {
    std::vector<int> options = axes_[axis].members;
    options.push_back(-1);
    std::erase(options, look[axis]);
    std::vector<Look> looks;
    for (const int option : options) {
      look[axis] = option;
      looks.push_back(look);
    }
    return looks;
  }

  static void mark(const Runs& one, const Runs& other, std::size_t axis,
                   std::vector<std::set<std::size_t>>& needs) {
    for (std::size_t slot = 0; slot < needs.size(); ++slot) {
      if (one[slot] != other[slot]) {
        needs[slot].insert(axis);
      }
    }
  }

  // An expression may tilt a hat that only an outfit shows, and an outfit may redraw a blush.
  void mark_pairs(const Look& dress, std::size_t dress_axis,
                  std::vector<std::set<std::size_t>>& needs) {
    const Runs alone = stills(dress);
    for (std::size_t axis = 0; axes_[axis].kind == Kind::expression; ++axis) {
      for (Look look : changes(dress, axis)) {
        const Runs both = stills(look);
        mark(both, alone, axis, needs);
        look[dress_axis] = usual_[dress_axis];
        mark(both, stills(look), dress_axis, needs);
      }
    }
  }

  // For each slot, the axes that change it.
  std::vector<std::set<std::size_t>> find_needs() {
    std::vector<std::set<std::size_t>> needs(sampled(usual_).size());
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
      for (const Look& look : changes(usual_, axis)) {
        mark(sampled(look), sampled(usual_), axis, needs);
        if (axes_[axis].kind != Kind::expression) {
          mark_pairs(look, axis, needs);
        }
      }
    }
    return needs;
  }

  nlohmann::json slot_json(std::size_t slot, const std::set<std::size_t>& axes) {
    std::size_t mixes = 1;
    for (const std::size_t axis : axes) {
      mixes = std::min(mixes * (axes_[axis].members.size() + 1), most_looks_for_slot + 1);
    }
    const bool mixes_all = mixes <= most_looks_for_slot || axes.size() == 1;
    left_out_mixes_ |= !mixes_all;

    std::vector<Look> looks = {usual_};
    for (const std::size_t axis : axes) {
      for (std::size_t i = mixes_all ? looks.size() : 1; i-- > 0;) {
        std::ranges::copy(changes(looks[i], axis), std::back_inserter(looks));
      }
    }
    nlohmann::json table = nlohmann::json::array();
    for (const Look& look : looks) {
      std::vector<int> key(axes.size());
      std::ranges::transform(axes, key.begin(), [&](std::size_t axis) { return look[axis]; });
      table.push_back({key, sampled(look)[slot]});
    }
    return {axes, table};
  }

  Rig rig_;
  Affine placement_;
  std::vector<Take> takes_;
  std::vector<Dial> dials_;
  std::vector<Axis> axes_;  // those of expressions first
  Look usual_;
  PieceStore store_;
  std::map<Look, Runs> sampled_;
  bool left_out_mixes_ = false;
};

}  // namespace

std::vector<std::byte> sample_character(const Rig& rig, int expression_count,
                                        const Affine& placement, std::vector<std::string>& notes) {
  return Sampler(rig, expression_count, placement).write(notes);
}

}  // namespace pliant::renpy
