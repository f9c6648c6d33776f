#include "rigger/review/sheet.hpp"

#include <algorithm>
#include <array>

#include "geometry/bounds.hpp"
#include "pixels/rect.hpp"
#include "rigger/review/lettering.hpp"

namespace pliant {
namespace {

// The font has only ASCII, so a name in another script goes by its number.
std::string title_of(const Rig& rig, Kind kind, int index) {
  const std::string_view name = rig.name(kind, index);
  if (std::ranges::all_of(name, [](unsigned char byte) { return byte < 0x80; })) {
    return std::string(name);
  }
  return (kind == Kind::outfit ? "outfit " : "expression ") + std::to_string(index + 1);
}

constexpr int sheet_columns = 7;
constexpr int block_side = 3;  // of the head's directions
constexpr int cell_width = 224;
constexpr int label_height = 18;
constexpr int cell_gap = 4;

// Neither white nor black, which a figure's own colours and holes would vanish against.
constexpr Rgba backdrop = {176, 196, 204, 255};
constexpr Rgba frame_colour = {36, 40, 48, 255};
constexpr Rgba label_colour = {240, 240, 240, 255};

struct Shot {
  std::string label;
  Actor actor;
};

// Values from -1 to 1 stand for a control's own least and most.
struct KeyPose {
  std::string label;
  std::vector<ControlValue> shares;
};

Shot shot_of(const Studio& studio, KeyPose pose) {
  for (auto& [control, value] : pose.shares) {
    if (const int index = studio.rig().find(Kind::control, control); index >= 0) {
      const ControlInfo range = studio.rig().control(index);
      value *= value < 0 ? -range.min : range.max;
    }
  }
  return {std::move(pose.label), studio.posed(pose.shares)};
}

bool can_set(const Rig& rig, const std::string& control) {
  return rig.find(Kind::control, control) >= 0;
}

// The rest pose, and those poses whose first control the character has.
std::vector<Shot> shots_of(const Studio& studio, std::span<const KeyPose> poses) {
  std::vector<Shot> shots;
  shots.push_back({"rest", Actor(studio.rig())});
  for (const KeyPose& pose : poses) {
    if (can_set(studio.rig(), pose.shares.front().control)) {
      shots.push_back(shot_of(studio, pose));
    }
  }
  return shots;
}

std::vector<KeyPose> face_poses(const Rig& rig) {
  const bool has_left_eye = can_set(rig, "eye_left_open");
  const std::string eye = has_left_eye ? "eye_left_open" : "eye_right_open";
  const std::string brow = can_set(rig, "brow_left_y") ? "brow_left_y" : "brow_right_y";
  const int mouth = rig.find(Kind::control, "mouth_open");
  std::vector<KeyPose> poses = {
      {"half blink", {{eye, 0.5F}, {"eye_right_open", 0.5F}}},
      {"blink", {{eye, 0}, {"eye_right_open", 0}}},
  };
  if (has_left_eye) {
    poses.push_back({"wink", {{"eye_right_open", 0}}});
  }
  if (mouth >= 0 && rig.control(mouth).rest > 0) {
    poses.push_back({"mouth closed", {{"mouth_open", 0}}});
  }
  poses.insert(poses.end(), {{"mouth open", {{"mouth_open", 1}}},
                             {"mouth wide", {{"mouth_shape", 1}, {"mouth_open", 0.7F}}},
                             {"mouth round", {{"mouth_shape", -1}, {"mouth_open", 0.7F}}},
                             {"gaze left", {{"gaze_x", -1}}},
                             {"gaze right", {{"gaze_x", 1}}},
                             {"brows up", {{brow, 1}, {"brow_right_y", 1}}},
                             {"roll left", {{"head_roll", -1}}},
                             {"roll right", {{"head_roll", 1}}}});
  return poses;
}

std::vector<Shot> face_shots(const Studio& studio) {
  const Rig& rig = studio.rig();
  std::vector<Shot> shots = shots_of(studio, face_poses(rig));
  for (int i = 0; i < rig.count(Kind::expression); ++i) {
    Actor actor(rig);
    actor.set_expression(i, true);
    actor.update(0);
    shots.push_back({title_of(rig, Kind::expression, i), std::move(actor)});
  }
  return shots;
}

std::vector<Shot> direction_shots(const Studio& studio) {
  constexpr auto labels = std::to_array<const char*>(
      {"up left", "up", "up right", "left", "ahead", "right", "down left", "down", "down right"});
  std::vector<Shot> shots;
  if (can_set(studio.rig(), "head_yaw") || can_set(studio.rig(), "head_pitch")) {
    for (int i = 0; i < std::ssize(labels); ++i) {
      const int row = i / block_side;
      const int column = i % block_side;
      shots.push_back(
          shot_of(studio, {labels[i], {{"head_yaw", column - 1.0F}, {"head_pitch", 1.0F - row}}}));
    }
  }
  return shots;
}

std::vector<Shot> figure_shots(const Studio& studio) {
  const Rig& rig = studio.rig();
  const std::vector<KeyPose> leans = {{"lean left", {{"body_roll", -1}, {"body_yaw", -1}}},
                                      {"lean right", {{"body_roll", 1}, {"body_yaw", 1}}}};
  std::vector<Shot> shots = shots_of(studio, leans);
  // By then the hand is up, or a foot is.
  for (const auto& [name, fraction] : {std::pair("wave", 0.45F), std::pair("walk", 0.25F)}) {
    if (const int clip = rig.find(Kind::clip, name); clip >= 0) {
      Actor actor(rig);
      actor.play(clip);
      actor.seek(0, fraction * rig.clip(clip).duration);
      actor.update(0);
      shots.push_back({name, std::move(actor)});
    }
  }
  for (int i = 0; i < rig.count(Kind::outfit); ++i) {
    Actor actor(rig);
    actor.set_outfit(i, true);
    actor.update(0);
    shots.push_back({title_of(rig, Kind::outfit, i), std::move(actor)});
  }
  return shots;
}

// A box around the head, with room for it to turn. Empty if the landmarks show none.
Bounds head_box(const Landmarks& landmarks) {
  Bounds marks;
  for (const char* name : {"eye_left", "eye_right", "mouth", "chin", "head_top"}) {
    if (const auto found = landmarks.find(name); found != landmarks.end()) {
      marks.include(found->second.at);
    }
  }
  const bool spans_head = landmarks.contains("chin") && landmarks.contains("head_top");
  const float reach = std::max(marks.size().x, marks.size().y) * (spans_head ? 0.68F : 1.8F);
  if (reach < 1) {
    return {};
  }
  const Vec2 middle = middle_of(marks);
  return {middle - Vec2{reach, reach}, middle + Vec2{reach, reach}};
}

View cell_view(const Bounds& box, int height) {
  const Vec2 cell = {cell_width, static_cast<float>(height)};
  const float scale = std::min(cell.x / box.size().x, cell.y / box.size().y);
  const Vec2 origin = middle_of(box) - cell / (2 * scale);
  return {cell_width, height, origin, {scale, scale}, backdrop};
}

View figure_view(std::span<const Shot> shots) {
  Rect area;
  for (const Shot& shot : shots) {
    area = united(area, enclosing(shot.actor.bounds()));
  }
  area = grown(area, 2);
  const int height = std::clamp(cell_width * area.height / area.width, cell_width, 2 * cell_width);
  return cell_view(bounds_of(area), height);
}

// The shots in rows, with the frame above and to the left of each.
Image draw_cells(Studio& studio, std::span<const Shot> shots, const View& view, int columns) {
  const int count = static_cast<int>(shots.size());
  const int across = view.width + cell_gap;
  const int down = view.height + label_height;
  Image cells(std::min(count, columns) * across, (count + columns - 1) / columns * down,
              frame_colour);
  const Image rest = count > 0 ? studio.draw(studio.resting(), view) : Image();
  for (int i = 0; i < count; ++i) {
    const int x = i % columns * across + cell_gap;
    const int y = i / columns * down;
    paste(lettered(shots[i].label, view.width, label_height, label_colour, frame_colour), cells, x,
          y);
    paste(studio.redraw(shots[i].actor, view, rest), cells, x, y + label_height);
  }
  return cells;
}

}  // namespace

Image draw_sheet(Studio& studio, const Plan& plan) {
  Image faces;
  Image directions;
  if (const Bounds head = head_box(plan.landmarks); !head.empty()) {
    const View view = cell_view(head, cell_width);
    directions = draw_cells(studio, direction_shots(studio), view, block_side);
    faces = draw_cells(studio, face_shots(studio), view,
                       sheet_columns - (directions.empty() ? 0 : block_side));
  }
  const std::vector<Shot> shots = figure_shots(studio);
  const Image figures = draw_cells(studio, shots, figure_view(shots), sheet_columns);

  const int heads_height = std::max(faces.height, directions.height);
  Image sheet(std::max(faces.width + directions.width, figures.width) + cell_gap,
              heads_height + figures.height + cell_gap, frame_colour);
  paste(faces, sheet, 0, 0);
  paste(directions, sheet, faces.width, 0);
  paste(figures, sheet, 0, heads_height);
  return sheet;
}

}  // namespace pliant
