#include "cli/server_option.hpp"

#include <algorithm>
#include <functional>

#include "cli/console.hpp"
#include "cli/motion_option.hpp"
#include "cli/options.hpp"
#include "io/picture.hpp"
#include "io/source.hpp"
#include "service/client/remote_file.hpp"

namespace pliant {
namespace {

using service::FieldKind;

void add_typed_options(const CLI::App& command, service::Form& form) {
  for (const service::Field& field : service::form_fields()) {
    if (!field.is_option || field.kind == FieldKind::file) {
      continue;
    }
    const CLI::Option& option = *command.get_option("--" + std::string(field.name));
    if (field.kind != FieldKind::flag) {
      for (const std::string& value : option.results()) {
        form.emplace(field.name, value);
      }
    } else if (option.count() > 0 && option.as<bool>()) {
      form.emplace(field.name, "true");
    }
  }
}

}  // namespace

void add_token_option(CLI::App& command, std::string& token, const std::string& description) {
  command.add_option("--token", token, description)->type_name("TEXT")->envname("PLIANT_TOKEN");
}

void add_server_options(CLI::App& command, ServerOptions& server) {
  command.add_option("--server", server.address, "Have `pliant serve` at this address draw it")
      ->type_name("URL")
      ->check(refuse_empty);
  add_token_option(command, server.token, "For --server");
}

void render_on_server(const ServerOptions& server, const CLI::App& command,
                      RenderArguments& arguments) {
  const auto& [output, overwrite] = arguments.output;
  require_renderable(output, overwrite);
  service::RemoteRender render = {.address = server.address, .token = server.token};
  add_typed_options(command, render.form);
  const auto attach = [&render](const char* field, const std::string& name, Bytes file) {
    render.form.emplace(field, name);
    render.files[field] = std::move(file);
  };

  const BakeOptions full_size = {.max_page_size = max_picture_side};
  Baked baked = open_source(arguments.source, full_size);
  PoseOptions& pose = arguments.pose;
  baked.rig = with_motion(baked.rig, arguments.source, pose.motion, pose.clip);
  if (pose.clip && !render.form.contains("clip")) {
    render.form.emplace("clip", *pose.clip);
  }
  attach("source", source_name(arguments.source) + ".pliant", encode_baked(baked));
  if (const std::filesystem::path& path = arguments.backdrop; !path.empty()) {
    render.form.erase("background");
    attach("background-file", source_name(path) + ".pliant",
           encode_baked(open_source(path, full_size)));
  }
  if (const std::filesystem::path& path = arguments.file.voice; !path.empty()) {
    attach("voice", path_text(path.filename()), read_file(path));
  }

  Progress progress;
  render.progress = std::bind_front(&Progress::show, &progress);
  std::ranges::for_each(service::render_to_file_remotely(std::move(render), output, overwrite),
                        warn);
}

}  // namespace pliant
