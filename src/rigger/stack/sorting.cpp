#include "rigger/stack/sorting.hpp"

#include "character/text.hpp"
#include "rigger/face/features.hpp"
#include "rigger/stack/names.hpp"

namespace pliant {
namespace layering {
namespace {

bool shows(const Stack& stack, const std::function<bool(Role)>& is_wanted) {
  return std::ranges::any_of(stack.layers, [&](const StackLayer& layer) {
    return layer.is_shown && is_wanted(layer.role);
  });
}

// The result is the rear one in all but its pixels.
StackLayer& merge_with_next(Stack& stack, std::size_t rear) {
  StackLayer& layer = stack.layers[rear];
  Cel both = drawn_together(
      stack, [&](const StackLayer& it) { return &it == &layer || &it == &stack.layers[rear + 1]; });
  both.id = layer.cel.id;
  layer.cel = std::move(both);
  stack.layers.erase(stack.layers.begin() + static_cast<std::ptrdiff_t>(rear) + 1);
  return layer;
}

// A body that has a face on it, where no other layer has, is the whole figure. So are the passes
// of one drawing, such as its lines and its colours, which become one layer with all between them.
void find_whole_figure(Stack& stack, const Plan& seen) {
  const std::optional<FaceFrame> frame = find_face_frame(seen);
  const auto covers_face = [&](const StackLayer& layer) {
    const Vec2 nose = frame ? frame->centre + frame->down() * (0.08F * frame->head) : Vec2{-1, -1};
    return layer.is_shown && layer.cel.at(nose).a >= 128;
  };
  const bool has_head = std::ranges::any_of(stack.layers, [&](const StackLayer& layer) {
    return layer.is_shown && layer.role == Role::face && (!frame || covers_face(layer));
  });
  for (StackLayer& layer : stack.layers) {
    if (has_head && layer.is_shown && layer.role == Role::figure) {
      layer.role = Role::body;
    } else if (!has_head && layer.role == Role::body && covers_face(layer)) {
      layer.role = Role::figure;
    }
  }
  const auto is_pass = [](const StackLayer& it) { return it.is_shown && it.role == Role::figure; };
  if (std::ranges::count_if(stack.layers, is_pass) < 2) {
    return;
  }
  const StackLayer* first = &*std::ranges::find_if(stack.layers, is_pass);
  const StackLayer* last = &*std::find_if(stack.layers.rbegin(), stack.layers.rend(), is_pass);
  merge_layers(stack, [=](const StackLayer& layer) {
    return layer.is_shown && &layer >= first && &layer <= last;
  });
}

// Eyes or a mouth without a layer are lifted off the face, so their lines and their colours, if
// those are in neighbouring layers, have to be in one.
void merge_face_passes(Stack& stack, const Plan& seen) {
  const std::optional<FaceFrame> frame = find_face_frame(seen);
  std::vector<Rect> spots;
  for (const auto& [name, family] :
       {std::pair{"eye_left", Role::eye}, {"eye_right", Role::eye}, {"mouth", Role::mouth}}) {
    const auto is_of_it = [&](Role role) { return family_of(role) == family; };
    if (frame && seen.landmarks.contains(name) && !shows(stack, is_of_it)) {
      const Vec2 at = seen.landmarks.at(name).at;
      spots.push_back(grown(enclosing({at, at}), static_cast<int>(0.04F * frame->head) + 1));
    }
  }
  const auto is_pass = [&](const StackLayer& layer) {
    const auto has_ink = [&](Rect spot) {
      return area(alpha_mask(layer.cel.within(spot), 32)) > 0;
    };
    return layer.is_shown && (layer.role == Role::face || layer.role == Role::mark) &&
           std::ranges::any_of(spots, has_ink);
  };
  for (std::size_t i = 1; i < stack.layers.size(); ++i) {
    const StackLayer* pair = &stack.layers[i - 1];
    if (pair[0].role == Role::face && is_pass(pair[0]) && is_pass(pair[1])) {
      merge_with_next(stack, --i);
    }
  }
}

// The nameless layers of a group such as "left arm" are the passes of one drawing.
void merge_groups(Stack& stack) {
  const auto group_of = [](const StackLayer& layer) {
    return std::vector(layer.place.begin(), layer.place.end() - 1);
  };
  const auto kind_of = [](const StackLayer& layer) {
    return layer.role == Role::mark ? Role::face : layer.role;
  };
  for (std::size_t i = 1; i < stack.layers.size(); ++i) {
    const StackLayer& first = stack.layers[i - 1];
    const StackLayer& second = stack.layers[i];
    if (first.is_nameless && second.is_nameless && second.path.size() > 1 &&
        group_of(first) == group_of(second) && first.path != second.path &&
        first.role != Role::mark && first.role == kind_of(second) && !is_feature(first.role) &&
        first.hidden_name == second.hidden_name &&
        (!first.is_guessed || first.role == Role::face)) {
      StackLayer& merged = merge_with_next(stack, --i);
      merged.cel.id.clear();
      merged.cel.id = free_id(stack, part_name(merged.path[merged.path.size() - 2]));
    }
  }
}

// Hair that isn't said to be in front or behind is where it lies.
void sort_hair(Stack& stack) {
  Role role = Role::back_hair;
  for (StackLayer& layer : stack.layers) {
    const bool is_skin = layer.role == Role::face || layer.role == Role::figure;
    role = layer.is_shown && is_skin ? Role::front_hair : role;
    layer.role = layer.role == Role::hair ? role : layer.role;
  }
}

void note_guesses(Stack& stack) {
  constexpr int most_named = 12;
  std::string list;
  int count = 0;
  for (const StackLayer& layer : stack.layers) {
    const std::string entry = in_quotes(layer.path.back()) + " as " +
                              std::string(role_names[static_cast<std::size_t>(layer.role)]);
    if (layer.is_guessed && list.find(entry) == std::string::npos && ++count <= most_named) {
      list += (list.empty() ? "" : ", ") + entry;
    }
  }
  if (count > 0 && shows(stack, [](Role role) { return role != Role::figure; })) {
    stack.notes.push_back("these layers were sorted by what they show; name any that is wrong: " +
                          list + (count > most_named ? " and more" : ""));
  }
}

}  // namespace
}  // namespace layering

void sort_stack(Stack& stack, const Plan& seen) {
  using namespace layering;
  guess_roles(stack, seen);
  merge_groups(stack);
  find_whole_figure(stack, seen);
  split_features(stack, seen);
  merge_face_passes(stack, seen);
  split_limbs(stack, seen);
  sort_hair(stack);
  name_choices(stack, seen);
  note_guesses(stack);
}

}  // namespace pliant
