#include "service/inside/work.hpp"

#include <format>
#include <nlohmann/json.hpp>

#include "character/text.hpp"
#include "io/character_folder.hpp"
#include "io/confinement.hpp"
#include "io/folder/paths.hpp"
#include "io/painting.hpp"
#include "io/rigging/sheet_folder.hpp"
#include "service/inside/order.hpp"
#include "service/inside/sandbox.hpp"
#include "service/inside/zip_files.hpp"

namespace pliant::service {
namespace {

namespace fs = std::filesystem;

// People zip a folder as often as its contents, and desktops add files of their own.
fs::path heart_of(fs::path path) {
  while (true) {
    std::vector<std::string> names = names_in(path);
    std::erase_if(
        names, [](const std::string& name) { return name.starts_with('.') || name == "__MACOSX"; });
    if (names.size() != 1) {
      return path;
    }
    path /= names.front();
  }
}

bool is_one_source(const fs::path& path) {
  try {
    return is_layered(path) || !document_at(path).empty();
  } catch (const Error&) {
    return false;
  }
}

// Of folders that lie side by side, a lone scene is meant: the others are what it places.
fs::path source_in(const fs::path& unpacked) {
  fs::path heart = heart_of(unpacked);
  if (is_one_source(heart)) {
    return heart;
  }
  std::vector<std::string> scenes = names_in(heart);
  std::erase_if(scenes, [&](const std::string& name) {
    return !fs::is_regular_file(heart / name / scene_file_name);
  });
  if (scenes.size() != 1) {
    throw Error("has no character or scene at its top, or has several",
                "zip one alone, or name the source's file or folder in the field entry")
        .about(path_text(unpacked));
  }
  return heart / scenes.front();
}

// Where the file is, or what it unpacks to. The folder takes the ZIP file's name, which errors use.
fs::path open_upload(const fs::path& file, const std::string& entry, UnpackingBudget& budget) {
  if (!is_zip(file)) {
    if (!entry.empty()) {
      throw Error("is no ZIP file, so it has no entries", "leave the field entry out")
          .about(path_text(file));
    }
    return file;
  }
  const fs::path packed = "packed.zip";
  fs::rename(file, packed);
  about_file(file, [&] { unpack_zip(packed, file, budget); });
  fs::remove(packed);
  return entry.empty() ? source_in(file) : file / inner_path(entry);
}

fs::path rig_picture(const fs::path& picture, const Order& order, const JobTools& tools) {
  const fs::path folder = fs::path("rigged") / picture.stem();
  fs::create_directory(folder.parent_path());
  const auto report = [&tools](std::string_view stage, float fraction) {
    const nlohmann::json line = {{"stage", stage}, {"fraction", fraction}, {"is_rigging", true}};
    tools.print(line.dump());
  };
  const RigRequest request = {.pictures = {picture},
                              .is_alone = true,
                              .folder = folder,
                              .model = order.model,
                              .is_offline = order.model.empty(),
                              .version = tools.version,
                              .report = report};
  const RigOutcome outcome = is_for_sheet(request, Sheets::recognised)
                                 ? split_sheet_into_folder(request)
                                 : rig_into_folder(request);
  std::ranges::for_each(outcome.warnings, tools.warn);
  return folder;
}

}  // namespace

void do_job(const JobTools& tools) {
  const Order order = take_order();
  enter_sandbox(order.model, order.ffmpeg);
  Confinement confinement = {{fs::current_path()}, order.limits.pixels};
  if (!order.model.empty()) {
    confinement.folders.push_back(order.model);
  }
  confine(confinement);

  std::map<std::string, std::string> paths;
  UnpackingBudget budget = {order.limits.unpacked_megabytes * megabyte};
  for (const auto& [name, value] : order.form) {
    if (field_named(name).kind == FieldKind::file) {
      const std::string entry = name == "source" ? value_in(order.form, "entry") : "";
      paths[name] = path_text(open_upload(fs::path(name) / value, entry, budget));
    }
  }
  if (order.is_rigged) {
    paths["source"] = path_text(rig_picture(paths["source"], order, tools));
    confine({{fs::current_path()}, order.limits.pixels});
  }

  const fs::path output = output_for(order.form);
  fs::create_directory(output_folder);
  std::vector<std::string> arguments = {paths["source"],
                                        "--output=" + path_text(output),
                                        "--report",
                                        std::format("--threads={}", order.threads),
                                        std::format("--max-pixels={}", order.limits.pixels),
                                        std::format("--max-frames={}", order.limits.frames)};
  std::ranges::move(render_options(order.form, paths), std::back_inserter(arguments));
  tools.render(std::move(arguments));
  if (format_in(order.form).is_zipped()) {
    pack_zip(output_folder, result_file);
  } else {
    fs::rename(output, result_file);
  }
}

}  // namespace pliant::service
