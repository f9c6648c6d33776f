// An artist's layers, and what each one is for. docs/layers.md has the rules.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "rigger/layers/cel.hpp"
#include "rigger/stack/role.hpp"

namespace pliant {

struct StackLayer {
  Cel cel;                        // its id is unique, and becomes its part's
  std::vector<std::string> path;  // as in FlatLayer
  std::vector<int> place;
  bool is_shown = true;
  std::string hidden_name;  // of itself or the innermost of its groups that is hidden

  Role role = Role::unknown;
  bool is_guessed = false;   // no name says what it is
  bool is_nameless = false;  // its own name says nothing at all, as "Layer 3" doesn't
  Aperture aperture = Aperture::unsaid;
  int side = 0;  // -1 on the picture's left, for what comes in pairs
  // Of a hidden one: the expression or outfit that shows it. Empty for the shut or open twin of the
  // eyes or mouth that show.
  std::string choice;
};

struct Stack {
  int width = 0;
  int height = 0;
  std::vector<StackLayer> layers;  // back to front
  std::vector<Cel> backdrop;       // what lies behind the figure
  std::vector<Vec2> pivots;        // joints that the artist has marked
  std::vector<std::string> notes;
};

using LayerTest = std::function<bool(const StackLayer&)>;

// The layers that pass the test, drawn over each other. It has no margins, and may be empty.
Cel drawn_together(const Stack& stack, const LayerTest& is_wanted);

// The same for those that show in some roles, and on one side unless that is 0.
Cel shown_as(const Stack& stack, const std::function<bool(Role)>& is_wanted, int side = 0);

// On the whole canvas.
Image on_canvas(const Stack& stack, const Cel& cel);

// All that shows, without the backdrop.
Image figure_of(const Stack& stack);

// The layers that pass the test become one, in the place of the frontmost. There must be one.
StackLayer& merge_layers(Stack& stack, const LayerTest& is_wanted);

// Each layer that passes the test gives way to the pieces that `cut` makes of it, apart from empty
// ones. All but the first get new ids.
void replace_layers(Stack& stack, const LayerTest& is_wanted,
                    const std::function<std::vector<StackLayer>(const StackLayer&)>& cut);

// `wanted`, with a number after it if a layer has that id already.
std::string free_id(const Stack& stack, const std::string& wanted);

// Only the pixels whose centres pass the test.
Cel cut_out(const Cel& cel, const std::function<bool(Vec2)>& is_wanted);

// Shape is measured on cells of this many pixels, so that a large canvas is no slower.
int cell_of(const Stack& stack);

// A mask of the whole canvas: the cells where it has a pixel of at least this alpha.
Mask cells_of(const Stack& stack, const Cel& cel, int least_alpha = 128);

// Of what it draws, by weight.
Vec2 centre_of(const Cel& cel);

inline const char* side_suffix(int side) { return side < 0 ? "_left" : "_right"; }

}  // namespace pliant
