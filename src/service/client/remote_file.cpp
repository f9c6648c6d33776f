#include "service/client/remote_file.hpp"

#include <format>
#include <limits>

#include "character/text.hpp"
#include "io/native/staging.hpp"
#include "publish/native/render_file.hpp"
#include "service/inside/order.hpp"
#include "service/inside/zip_files.hpp"

namespace pliant::service {
namespace {

namespace fs = std::filesystem;

std::string format_name_of(const fs::path& output) {
  if (render_format_of(output) == RenderFormat::png_sequence) {
    return "frames";
  }
  const std::string ending = lower_case(path_text(output.extension()));
  return ending == ".json" ? "sheet" : ending.substr(1);
}

// Both take only the names that they expect, whatever else a server may have sent, and return how
// many frames or pages there were.

int stage_frames(const fs::path& folder, const Form& form, const fs::path& output,
                 Staging& staging) {
  const std::string pattern = path_text(output_for(form).filename());
  int count = 0;
  while (fs::exists(folder / numbered_name(pattern, count + 1))) {
    ++count;
    const std::string name = numbered_name(path_text(output.filename()), count);
    staging.add(name, read_file(folder / numbered_name(pattern, count)));
  }
  return count;
}

int stage_sheet(const fs::path& folder, const fs::path& output, Overwrite overwrite,
                Staging& staging) {
  for (int page = 0;; ++page) {
    const std::string stem = path_text(output.stem()) + (page == 0 ? "" : std::format("-{}", page));
    if (!fs::exists(folder / (stem + ".json"))) {
      return page;
    }
    const std::string index = page == 0 ? path_text(output.filename()) : stem + ".json";
    require_renderable(output.parent_path() / index, overwrite);
    staging.add(stem + ".png", read_file(folder / (stem + ".png")));
    staging.add(index, read_file(folder / (stem + ".json")));
  }
}

}  // namespace

std::vector<std::string> render_to_file_remotely(RemoteRender render, const fs::path& output,
                                                 Overwrite overwrite) {
  const std::string format = format_name_of(output);
  add_value(render.form, field_named("format"), format);
  if (format == "sheet") {
    add_value(render.form, field_named("name"), path_text(output.stem()));
  }
  const bool is_zipped = format_in(render.form).is_zipped();

  Staging staging = about_file(output, [&] { return Staging(output, overwrite); });
  const fs::path fetched =
      is_zipped ? staging.scratch() : staging.add(path_text(output.filename()));
  GrowingFile file(fetched);
  render.take = [&](std::span<const std::byte> bytes) {
    about_file(output, [&] { file.append(bytes); });
  };
  std::vector<std::string> warnings =
      about_file(render.address, [&] { return render_remotely(render); });
  about_file(output, [&] { file.finish(); });

  if (is_zipped) {
    const fs::path folder = staging.scratch();
    UnpackingBudget budget = {std::numeric_limits<std::int64_t>::max()};
    about_file(render.address, [&] { unpack_zip(fetched, folder, budget); });
    const int count = format == "sheet" ? stage_sheet(folder, output, overwrite, staging)
                                        : stage_frames(folder, render.form, output, staging);
    if (count == 0) {
      throw Error("sent no pictures", "check that it is `pliant serve`").about(render.address);
    }
    const std::string next = numbered_name(path_text(output.filename()), count + 1);
    if (format == "frames" && fs::exists(output.parent_path() / next)) {
      warnings.push_back(next + " and any that follow it are left from before");
    }
  }
  staging.commit();
  return warnings;
}

}  // namespace pliant::service
