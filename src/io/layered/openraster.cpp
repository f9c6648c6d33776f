#include "io/layered/openraster.hpp"

#include <algorithm>
#include <map>

#include "character/text.hpp"
#include "formats/layered/storing.hpp"
#include "formats/losses.hpp"
#include "io/codecs/codecs.hpp"
#include "io/codecs/containers.hpp"
#include "io/layered/archive.hpp"
#include "io/layered/decoding.hpp"
#include "io/layered/xml.hpp"
#include "io/picture.hpp"
#include "pixels/rect.hpp"

namespace pliant {
namespace {

constexpr const char* stack_file = "stack.xml";

Error damaged_openraster(std::string_view detail) { return damaged_picture("OpenRaster", detail); }

std::string entry_name(std::string path) {
  std::ranges::replace(path, '\\', '/');
  return path;
}

Bytes read_entry(const Archive& archive, const std::string& name, std::size_t limit) {
  Unpacked entry = archive.unpack(entry_name(name), limit);
  if (!entry.fault.empty()) {
    throw damaged_openraster(in_quotes(name) + " " + std::string(entry.fault));
  }
  return std::move(entry.bytes);
}

std::string attribute_of(const XmlElement& node, const char* name, const char* fallback = "") {
  const auto found = node.attributes.find(name);
  return found == node.attributes.end() ? fallback : found->second;
}

std::optional<LayerBlend> blend_of_operator(std::string_view name) {
  using enum LayerBlend;
  static const std::map<std::string_view, LayerBlend> modes = {
      {"svg:src-over", normal},
      {"svg:src-atop", normal},
      {"svg:multiply", multiply},
      {"svg:screen", screen},
      {"svg:overlay", overlay},
      {"svg:darken", darken},
      {"svg:lighten", lighten},
      {"svg:color-dodge", colour_dodge},
      {"svg:color-burn", colour_burn},
      {"svg:hard-light", hard_light},
      {"svg:soft-light", svg_soft_light},
      {"svg:difference", difference},
      {"svg:exclusion", exclusion},
      {"svg:color", colour},
      {"svg:luminosity", luminosity},
      {"svg:hue", hue},
      {"svg:saturation", saturation},
      {"svg:plus", plus},
      {"svg:dst-in", stencil},
      {"svg:dst-out", erase},
      {"krita:add", linear_dodge},
      {"krita:linear_dodge", linear_dodge},
      {"krita:linear_burn", linear_burn},
      {"krita:soft_light", soft_light},
      {"krita:vivid_light", vivid_light},
      {"krita:linear light", linear_light},
      {"krita:pin_light", pin_light},
      {"krita:exclusion", exclusion},
      {"krita:subtract", subtract},
      {"krita:divide", divide},
      {"krita:darker color", darker_colour},
      {"krita:lighter color", lighter_colour},
      {"krita:erase", erase},
  };
  const auto found = modes.find(name);
  return found == modes.end() ? std::nullopt : std::optional(found->second);
}

double number_in(const XmlElement& node, const char* name, double fallback) {
  std::string text = attribute_of(node, name);
  std::ranges::replace(text, ',', '.');  // from a writer in a decimal-comma locale
  const std::optional<double> number = text.empty() ? fallback : parse_number(text);
  if (!number) {
    throw damaged_openraster(std::string(name) + " is " + in_quotes(text) + ", and no number");
  }
  return *number;
}

int pixels_in(const XmlElement& node, const char* name) {
  constexpr double far = 1e9;
  return static_cast<int>(std::clamp(number_in(node, name, 0), -far, far));
}

bool says(const XmlElement& node, const char* name, std::string_view value) {
  return attribute_of(node, name) == value;
}

template <typename Work>
auto about_layer(const XmlElement& node, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw error.about("layer " + in_quotes(attribute_of(node, "name")));
  }
}

// What all the layers claim, before any is decoded. Any number of them may name one vast picture.
class Claims {
 public:
  void count(const XmlElement& stack, const Archive& archive) {
    constexpr std::size_t png_header_size = 32;
    for (const XmlElement& node : stack.children) {
      layers_.add(1);
      if (node.name == "layer") {
        const EntryHead head = archive.head(entry_name(attribute_of(node, "src")), png_header_size);
        bytes_.add(std::min(head.size, limits::unpacked_bytes.most + 1));
        pixels_.add(about_layer(node, [&] { return claimed_area(head.bytes); }));
      }
      count(node, archive);
    }
  }

 private:
  Tally layers_{limits::layers};
  Tally bytes_{limits::unpacked_bytes};
  Tally pixels_{limits::stored_pixels};
};

class StackReader {
 public:
  StackReader(const Archive& archive, Rect canvas) : archive_(archive), canvas_(canvas) {}

  std::vector<PaintLayer> read_layers(const XmlElement& stack, std::size_t depth) {
    layered::require_group_depth(depth);
    std::vector<PaintLayer> layers;
    for (const XmlElement& node : stack.children) {
      const std::string_view kind = node.name;
      if (kind == "stack" || kind == "layer") {
        layers.push_back(read_layer(node, depth));
      } else if (kind == "text" || kind == "filter") {
        losses_.add("a " + std::string(kind) + " layer is left out", attribute_of(node, "name"));
      }
    }
    std::ranges::reverse(layers);
    return layers;
  }

  std::vector<std::string> warnings() const { return losses_.notes(); }

 private:
  PaintLayer read_layer(const XmlElement& node, std::size_t depth) {
    PaintLayer layer;
    layer.name = attribute_of(node, "name");
    layer.is_visible = !says(node, "visibility", "hidden");
    layer.is_group = node.name == "stack";
    layer.opacity = static_cast<float>(std::clamp(number_in(node, "opacity", 1), 0.0, 1.0));

    const std::string mode = attribute_of(node, "composite-op", "svg:src-over");
    const std::optional<LayerBlend> blend = blend_of_operator(mode);
    if (!blend) {
      losses_.add("the blend mode " + in_quotes(mode) + " is drawn as normal", layer.name);
    }
    layer.blend = blend.value_or(LayerBlend::normal);
    layer.keeps_alpha = mode == "svg:src-atop" || says(node, "alpha-preserve", "true");

    if (!layer.is_group) {
      read_pixels(node, layer);
      return layer;
    }
    if (layer.blend == LayerBlend::normal && says(node, "isolation", "auto")) {
      layer.blend = LayerBlend::pass_through;
    }
    layer.children = read_layers(node, depth + 1);
    return layer;
  }

  void read_pixels(const XmlElement& node, PaintLayer& layer) {
    constexpr std::size_t largest_file = std::size_t{1} << 31;
    const std::string source = attribute_of(node, "src");
    const Bytes file = read_entry(archive_, source, largest_file);
    if (!is_picture(file)) {
      losses_.add("a layer that is not stored as a PNG is left out", layer.name);
      return;
    }
    layer.image = about_layer(node, [&] { return decode_picture(file); });
    layer.area = {pixels_in(node, "x"), pixels_in(node, "y"), layer.image.width,
                  layer.image.height};
    stored_.add(layer.area);
    layered::trim(layer.image, layer.area, canvas_);
    pixels_.add(layer.area);
  }

  const Archive& archive_;
  Rect canvas_;
  Tally stored_{limits::stored_pixels};  // again, since not every file and host tells beforehand
  Tally pixels_{limits::pixels};
  Losses losses_;
};

}  // namespace

bool is_openraster(std::span<const std::byte> file) {
  const std::string_view head(reinterpret_cast<const char*>(file.data()),
                              std::min<std::size_t>(file.size(), 128));
  if (!head.starts_with("PK\3\4")) {
    return false;
  }
  if (head.find("image/openraster") != head.npos) {
    return true;
  }
  // It may have been packed again by hand, in another order.
  const std::unique_ptr<Archive> archive = open_archive(file);
  return archive && archive->has(stack_file);
}

Painting read_openraster(std::span<const std::byte> file) {
  const std::unique_ptr<Archive> archive = open_archive(file);
  if (!archive) {
    throw truncated_picture("OpenRaster");
  }
  return read_openraster(*archive);
}

Painting read_openraster(const Archive& archive) {
  constexpr std::size_t largest_stack = limits::layers.most * 400;  // bytes, with long names
  const auto [image, fault] = parse_xml(read_entry(archive, stack_file, largest_stack));
  if (!fault.empty()) {
    throw damaged_openraster(std::string(stack_file) + ": " + lower_case(fault));
  }
  const auto stack = std::ranges::find(image.children, "stack", &XmlElement::name);
  if (image.name != "image" || stack == image.children.end()) {
    throw damaged_openraster(std::string(stack_file) + " has no stack of layers");
  }
  Painting painting = {pixels_in(image, "w"), pixels_in(image, "h")};
  layered::require_canvas_size(painting.width, painting.height);
  Claims().count(*stack, archive);
  StackReader reader(archive, {0, 0, painting.width, painting.height});
  painting.layers = reader.read_layers(*stack, 0);
  painting.warnings = reader.warnings();
  decode_layer_names(painting);
  return painting;
}

}  // namespace pliant
