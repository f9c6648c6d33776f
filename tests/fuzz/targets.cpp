#include "fuzz/targets.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <pliant/actor.hpp>
#include <pliant/voice.hpp>

#include "character/json/document.hpp"
#include "character/json/value.hpp"
#include "character/limits.hpp"
#include "character/loose_clip.hpp"
#include "formats/bvh/bvh.hpp"
#include "formats/chibi/chibi.hpp"
#include "formats/cutout/cutout.hpp"
#include "formats/dragonbones/dragonbones.hpp"
#include "formats/estella/estella.hpp"
#include "formats/godot/godot.hpp"
#include "formats/spine/atlas.hpp"
#include "formats/spine/spine.hpp"
#include "fuzz/play.hpp"
#include "fuzz/stand_ins.hpp"
#include "io/codecs/containers.hpp"
#include "io/layered/openraster.hpp"
#include "io/painting.hpp"
#include "io/sound/wav.hpp"
#include "rigger/builder/builder.hpp"
#include "rigger/motion/retarget.hpp"
#include "rigger/plan_json.hpp"
#include "support/characters.hpp"
#include "voice/track.hpp"

namespace pliant::fuzz {
namespace {

// A few bytes can ask for a picture of a gigabyte, and that is no fault. Such inputs would only
// take the fuzzer's time.
bool is_large(Rect area) { return pixel_count(area) > 300 * 300; }

std::span<const std::byte> bytes_in(std::string_view input) {
  return std::as_bytes(std::span(input));
}

void run_character(std::string_view input) {
  const LoadArt load_art = [](const AssetFile& /*file*/) { return any_picture(); };
  const LoadSound load_sound = [](const AssetFile& /*file*/) { return any_sound(); };
  if (is_scene_json(input)) {
    play(stage(scene_from_json(input, load_sound),
               [](const std::string& /*source*/) { return two_bone_arm(); }));
  } else {
    play(character_from_json(input, load_art, load_sound));
  }
}

void run_rig(std::string_view input) {
  if (const std::optional<Rig> rig = Rig::load(bytes_in(input))) {
    play(*rig);
  }
}

void run_plan(std::string_view input) {
  play(build_character(figure(), plan_figure(figure(), corrections_from_json(input))).character);
}

void run_psd(std::string_view input) {
  if (input.starts_with("8BPS") && !is_large(claimed_area(bytes_in(input)))) {
    play(decode_painting(bytes_in(input)));
  }
}

// Hardly any change to an archive gets past its checksums, so the input may be its stack alone.
void run_openraster(std::string_view input) {
  const Painting painting = input.starts_with("PK") ? read_openraster(bytes_in(input))
                                                    : read_openraster(*archive_with(input));
  if (!is_large({0, 0, painting.width, painting.height})) {
    play(painting);
  }
}

// The pixels are the libraries' affair, but the headers and EXIF data are read here.
void run_picture(std::string_view input) {
  claimed_area(bytes_in(input));
  if (input.starts_with("RIFF")) {
    webp_container(bytes_in(input));
  } else if (input.starts_with("\xFF")) {
    jpeg_container(bytes_in(input));
  } else {
    png_container(bytes_in(input));
  }
}

template <auto Recognises, auto Read>
void run_import(std::string_view input) {
  const Bundle bundle = bundle_of(input);
  if (Recognises(bundle.first)) {
    play(Read(bundle.first, "hero", folder_of(bundle)).character);
  }
}

// With a skeleton that shows every picture of the atlas.
void run_atlas(std::string_view input) {
  const spine::AtlasText atlas = spine::parse_atlas(input);
  JsonObject attachments;
  for (const auto& [name, entry] : atlas.entries) {
    const spine::AtlasPage& page = atlas.pages[entry.page];
    if (!is_large({0, 0, entry.full_width, entry.full_height}) &&
        !is_large({0, 0, page.width, page.height})) {
      attachments.push_back({name, JsonObject()});
    }
  }
  const std::string skeleton =
      R"({"skeleton": {"spine": "4.2"}, "bones": [{"name": "root"}],
          "slots": [{"name": "slot", "bone": "root"}],
          "skins": [{"name": "default", "attachments": {"slot": )" +
      print_json(attachments) + "}}]}";
  const Bundle bundle = {skeleton, {{"hero.atlas", std::string(input)}}};
  play(read_spine(skeleton, "hero", folder_of(bundle)).character);
}

void play_clip(Clip clip) {
  clip.name = "motion";
  Actor actor(with_loose_clip(figure_rig(), clip));
  actor.play(0);
  actor.update(clip.duration / 3);
  actor.update(clip.duration);
}

void run_bvh(std::string_view input) {
  std::vector<std::string> notes;
  const Capture capture = read_bvh(input, notes);
  constexpr float longest = 20;  // seconds; as for a large picture
  if (static_cast<float>(capture.frames.size() - 1) * capture.frame_time < longest) {
    play_clip(retarget(capture, figure_rig(), notes));
  }
}

void run_take(std::string_view input) {
  if (is_chibi_motion(input)) {
    play_clip(read_chibi_motion(input, figure_rig()).clip);
  }
}

void run_sound(std::string_view input) {
  const std::optional<Wav> wav = parse_wav(bytes_in(input));
  if (!wav) {
    return;
  }
  std::vector<float> samples(wav->sample_count());
  std::ranges::generate(samples, [&, next = 0]() mutable { return wav->sample(next++); });
  Voice(wav->sample_rate, wav->channel_count).hear(samples);
  std::span<const float> unheard = samples;
  const MouthTrack track =
      track_mouth(wav->sample_rate, wav->channel_count, [&] { return std::exchange(unheard, {}); });
  track.at(track.duration / 2);
}

constexpr auto all_targets = std::to_array<Target>({
    {"character", true, run_character},
    {"rig", false, run_rig},
    {"plan", true, run_plan},
    {"psd", false, run_psd},
    {"ora", true, run_openraster},
    {"picture", false, run_picture},
    {"spine", true, run_import<is_spine_json, read_spine>},
    {"atlas", true, run_atlas},
    {"dragonbones", true, run_import<is_dragonbones_json, read_dragonbones>},
    {"tscn", true, run_import<is_godot_scene, read_godot>},
    {"esrig", true, run_import<is_estella_rig, read_estella>},
    {"cutout", true, run_import<is_cutout_json, read_cutout>},
    {"bvh", true, run_bvh},
    {"take", true, run_take},
    {"sound", false, run_sound},
});

}  // namespace

std::span<const Target> targets() { return all_targets; }

}  // namespace pliant::fuzz
