// A cut-out scene that is saved where it lies.
#include <gmock/gmock.h>

#include <random>

#include "io/cutout_folder.hpp"
#include "io/files.hpp"
#include "io/picture.hpp"

namespace pliant {
namespace {

TEST(CutoutScene, AnItemThatHangsOnAnotherIsNamedAndKeepsItsOldPlace) {
  const std::filesystem::path folder = std::filesystem::path(testing::TempDir()) /
                                       ("pliant-scene-" + std::to_string(std::random_device()()));
  std::filesystem::create_directories(folder);
  const std::string text = R"({"canvas": [90, 90], "items": [
      {"name": "table", "image": "box.png"}, {"name": "cup", "image": "box.png", "pos": [40, 30]}]})";
  write_file(folder / "scene.json", text, Overwrite::no);
  write_file(folder / "box.png", encode_png(Image(4, 4, {9, 9, 9, 255})), Overwrite::no);

  cutout::OpenScene open = load_cutout_scene(folder / "scene.json");
  open.scene.items.at(1).on = "table";
  open.scene.items.at(1).place = {1, 2};
  EXPECT_THAT(save_cutout_scene(open, folder / "scene.json"),
              testing::ElementsAre(testing::HasSubstr("cup")));
  EXPECT_EQ(read_text(folder / "scene.json"), text);
  std::filesystem::remove_all(folder);
}

}  // namespace
}  // namespace pliant
