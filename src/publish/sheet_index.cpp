#include "publish/sheet_index.hpp"

#include <format>

#include "character/json/value.hpp"

namespace pliant {
namespace {

Json rect_json(Rect rect) {
  return JsonObject{{"x", rect.x}, {"y", rect.y}, {"w", rect.width}, {"h", rect.height}};
}

Json size_json(int width, int height) { return JsonObject{{"w", width}, {"h", height}}; }

JsonObject frame_json(const SheetFrame& frame, Rect place, const View& view, double seconds) {
  return {{"frame", rect_json(place)},
          {"rotated", false},
          {"trimmed", frame.trimmed != Rect{0, 0, view.width, view.height}},
          {"spriteSourceSize", rect_json(frame.trimmed)},
          {"sourceSize", size_json(view.width, view.height)},
          {"duration", static_cast<float>(seconds * 1000)}};
}

// What all pages share, and each one's own frames.
struct SheetListing {
  std::vector<JsonObject> frames;
  JsonObject animations;
  JsonObject loops;
};

SheetListing list_frames(const Film& film, const SheetIndex& index) {
  const Rig rig = film.subject.make_actor().rig();
  SheetListing listing = {.frames = std::vector<JsonObject>(index.pages.size())};
  auto frame = index.frames.begin();
  for (const Take& take : film.takes) {
    const std::string clip(take.clip ? rig.name(Kind::clip, *take.clip) : "default");
    JsonArray names;
    for (std::size_t number = 1; number <= take.frames.times.size(); ++number, ++frame) {
      const std::string name = std::format("{}_{:04}", clip, number);
      const Sprite& sprite = index.sprites[frame->sprite];
      listing.frames[sprite.page].push_back(
          {name, frame_json(*frame, sprite.place, film.view, take.frames.seconds_each)});
      names.emplace_back(name);
    }
    listing.animations.push_back({clip, std::move(names)});
    listing.loops.push_back(
        {clip, take.clip ? rig.clip(*take.clip).loop != LoopMode::once : take.repeats});
  }
  return listing;
}

JsonObject page_json(const SheetIndex& index, const std::string& name, std::size_t page) {
  return {{"image", sheet_page_name(name, page) + ".png"},
          {"format", "RGBA8888"},
          {"size", size_json(index.pages[page].width, index.pages[page].height)},
          {"scale", "1"}};
}

// Phaser reads several pages from one file, in this form.
Json textures_json(const SheetListing& listing, const SheetIndex& index, const std::string& name) {
  JsonArray textures;
  for (std::size_t page = 0; page < index.pages.size(); ++page) {
    JsonArray frames;
    for (const auto& [frame_name, frame] : listing.frames[page]) {
      JsonObject fields = std::get<JsonObject>(frame.data);
      fields.insert(fields.begin(), {"filename", frame_name});
      frames.emplace_back(std::move(fields));
    }
    JsonObject texture = page_json(index, name, page);
    texture.push_back({"frames", Json(std::move(frames), 1)});
    textures.emplace_back(std::move(texture), 1);
  }
  return {std::move(textures), 1};
}

// PixiJS loads these along with the first.
JsonArray other_pages(const SheetIndex& index, const std::string& name) {
  JsonArray names;
  for (std::size_t page = 1; page < index.pages.size(); ++page) {
    names.emplace_back(sheet_page_name(name, page) + ".json");
  }
  return names;
}

}  // namespace

std::string sheet_page_name(const std::string& name, std::size_t page) {
  return page == 0 ? name : std::format("{}-{}", name, page);
}

std::vector<std::string> sheet_json(const Film& film, const SheetIndex& index,
                                    const std::string& name) {
  const SheetListing listing = list_frames(film, index);
  std::vector<std::string> texts;
  for (std::size_t page = 0; page < index.pages.size(); ++page) {
    JsonObject file = {{"frames", Json(listing.frames[page], 1)}};
    JsonObject meta = page_json(index, name, page);
    meta.insert(meta.begin(), {"app", "Pliant"});
    if (page == 0) {
      file.push_back({"animations", Json(listing.animations, 1)});
      meta.push_back({"frameRate", film.options.fps});
      meta.push_back({"loops", listing.loops});
    }
    if (page == 0 && index.pages.size() > 1) {
      file.push_back({"textures", textures_json(listing, index, name)});
      meta.push_back({"related_multi_packs", other_pages(index, name)});
    }
    file.push_back({"meta", Json(std::move(meta), 1)});
    texts.push_back(print_json(Json(std::move(file), 1)));
  }
  return texts;
}

}  // namespace pliant
