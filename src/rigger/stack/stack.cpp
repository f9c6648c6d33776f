#include "rigger/stack/stack.hpp"

#include <optional>

#include "character/lookup.hpp"

namespace pliant {

Cel drawn_together(const Stack& stack, const LayerTest& is_wanted) {
  std::vector<const Cel*> cels;
  Cel all;
  for (const StackLayer& layer : stack.layers) {
    if (is_wanted(layer)) {
      cels.push_back(&layer.cel);
      all.area = united(all.area, layer.cel.area);
    }
  }
  all.image = Image(all.area.width, all.area.height);
  for (const Cel* cel : cels) {
    draw_over(*cel, all);
  }
  return all;
}

Cel shown_as(const Stack& stack, const std::function<bool(Role)>& is_wanted, int side) {
  return drawn_together(stack, [&](const StackLayer& layer) {
    return layer.is_shown && is_wanted(layer.role) && (side == 0 || layer.side == side);
  });
}

Image on_canvas(const Stack& stack, const Cel& cel) {
  return cel.within({0, 0, stack.width, stack.height});
}

Image figure_of(const Stack& stack) {
  return on_canvas(stack, drawn_together(stack, &StackLayer::is_shown));
}

StackLayer& merge_layers(Stack& stack, const LayerTest& is_wanted) {
  Cel merged = drawn_together(stack, is_wanted);
  std::vector<StackLayer> kept;
  std::optional<std::size_t> place;
  for (StackLayer& layer : stack.layers) {
    if (is_wanted(layer)) {
      if (place) {
        kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(*place));
      }
      place = kept.size();
    }
    kept.push_back(std::move(layer));
  }
  stack.layers = std::move(kept);
  StackLayer& layer = stack.layers[place.value()];
  merged.id = layer.cel.id;
  layer.cel = std::move(merged);
  return layer;
}

void replace_layers(Stack& stack, const LayerTest& is_wanted,
                    const std::function<std::vector<StackLayer>(const StackLayer&)>& cut) {
  for (auto layer = stack.layers.begin(); layer != stack.layers.end();) {
    if (!is_wanted(*layer)) {
      ++layer;
      continue;
    }
    std::vector<StackLayer> pieces = cut(*layer);
    layer = stack.layers.erase(layer);
    for (StackLayer& piece : pieces) {
      if (!piece.cel.image.empty()) {
        piece.cel.id = free_id(stack, piece.cel.id);
        layer = stack.layers.insert(layer, std::move(piece)) + 1;
      }
    }
  }
}

std::string free_id(const Stack& stack, const std::string& wanted) {
  return first_free(wanted, [&](const std::string& id) {
    return std::ranges::any_of(stack.layers,
                               [&](const StackLayer& layer) { return layer.cel.id == id; });
  });
}

Cel cut_out(const Cel& cel, const std::function<bool(Vec2)>& is_wanted) {
  return trimmed({cel.id, cel.area, plane_of(cel.area.width, cel.area.height, [&](int x, int y) {
                    const Rgba pixel = cel.image.at(x, y);
                    const Vec2 point = top_left(cel.area) + pixel_centre(x, y);
                    return pixel.a > 0 && is_wanted(point) ? pixel : Rgba{};
                  })});
}

int cell_of(const Stack& stack) {
  constexpr int most_cells = 600;
  return 1 + (std::max(stack.width, stack.height) - 1) / most_cells;
}

Mask cells_of(const Stack& stack, const Cel& cel, int least_alpha) {
  const int cell = cell_of(stack);
  Mask cells((stack.width + cell - 1) / cell, (stack.height + cell - 1) / cell);
  for_each_inside(alpha_mask(cel.image, least_alpha), [&](int x, int y) {
    cells.at((cel.area.x + x) / cell, (cel.area.y + y) / cell) = 255;
  });
  return cells;
}

Vec2 centre_of(const Cel& cel) {
  double across = 0;
  double down = 0;
  double weight = 0;
  for (int y = 0; y < cel.image.height; ++y) {
    for (int x = 0; x < cel.image.width; ++x) {
      const double alpha = cel.image.at(x, y).a;
      across += alpha * x;
      down += alpha * y;
      weight += alpha;
    }
  }
  weight = std::max(weight, 1.0);
  return top_left(cel.area) + pixel_centre(0, 0) +
         Vec2{static_cast<float>(across / weight), static_cast<float>(down / weight)};
}

}  // namespace pliant
