#include "formats/cutout/edits/archive.hpp"

#include <algorithm>
#include <array>

#include "character/file_namer.hpp"
#include "character/json/document.hpp"
#include "character/text.hpp"
#include "formats/cutout/edits/editing.hpp"

namespace pliant::cutout {
namespace {

constexpr auto rig_documents = std::to_array<std::pair<const char*, Json Documents::*>>({
    {"rig.json", &Documents::rig},
    {"poses.json", &Documents::poses},
    {"animations.json", &Documents::animations},
    {"overlays.json", &Documents::overlays},
    {"attachments.json", &Documents::attachments},
});

struct ArchiveEditing {
  Archive& archive;
  Losses& losses;
  std::map<std::string, Documents> edited;  // by prefix
  WantedTerms wanted;
};

Documents documents_at(const std::string& prefix, const Archive& archive) {
  Documents documents;
  for (const auto& [name, document] : rig_documents) {
    const auto found = archive.documents.find(prefix + name);
    documents.*document = parse_json(found == archive.documents.end() ? "{}" : found->second);
  }
  return documents;
}

// Whether the key is free, or has that content already. Disks may ignore letter case.
bool may_hold(const auto& files, const std::string& key, const auto& is_same) {
  return std::ranges::all_of(files, [&](const auto& file) {
    return lower_case(file.first) != lower_case(key) ||
           (file.first == key && is_same(*file.second));
  });
}

std::string add_new_picture(const std::string& folder, const std::string& id, const Image& picture,
                            Archive& archive) {
  const auto is_same = [&](const Image& other) { return other == picture; };
  for (FileNamer namer({});;) {
    std::string name = namer.name(id.substr(id.rfind('/') + 1), ".png");
    const std::string key = art_id(folder + name);
    if (may_hold(archive.pictures, key, is_same) &&
        (!archive.is_vacant || archive.is_vacant({folder + name, picture}))) {
      archive.pictures[key] = &archive.new_pictures.emplace_back(picture);
      return name;
    }
  }
}

std::string add_new_sound(const std::string& folder, const Sound& sound, Archive& archive) {
  const auto is_same = [&](const Sound& other) { return other.file == sound.file; };
  for (FileNamer namer({});;) {
    std::string name = sound_file_name(sound, namer);
    if (may_hold(archive.sounds, folder + name, is_same) &&
        (!archive.is_vacant || archive.is_vacant({folder + name, sound.file}))) {
      archive.sounds[folder + name] = &sound;
      return name;
    }
  }
}

// It can't gain or lose attachments.
bool has_same_props(const Character& before, const Character& now) {
  return now.props.size() == before.props.size() &&
         std::ranges::all_of(now.props, [&](const Prop& prop) {
           return prop.rig == prop.id && find_by_id(before.props, prop.id) != nullptr;
         });
}

bool edit_one_rig(const Character& read, const Character& now, const std::string& prefix,
                  bool is_attached, ArchiveEditing& state) {
  const std::optional<Terms> before =
      has_same_props(read, now) ? terms_as_read(read) : std::nullopt;
  std::optional<Terms> terms =
      before ? terms_after_edits(now, read, *before, state.losses) : std::nullopt;
  if (!terms) {
    return false;
  }
  Archive& archive = state.archive;
  Documents documents = documents_at(prefix, archive);
  Editing editing = {
      *before, state.wanted[&now] = std::move(*terms), documents, {}, is_attached, state.losses};
  editing.add_picture = [&](const std::string& folder, const std::string& id,
                            const Image& picture) {
    return add_new_picture(prefix + folder, id, picture, archive);
  };
  editing.add_sound = [&](const std::string& folder, const Sound& sound) {
    return add_new_sound(prefix + folder, *find_by_id(now.sounds, sound.id), archive);
  };
  for (const Character& rig : now.rigs) {
    const auto inner = state.edited.find(home_of(rig, prefix));
    if (!remembered(rig, home_key) || inner == state.edited.end()) {
      return false;
    }
    editing.attached_rigs[rig.id] = &inner->second.rig;
  }
  edit_rig(editing);
  edit_poses(editing);
  edit_overlays(editing);
  edit_attachments(editing);
  edit_animations(editing);
  // Rigs that were read from one folder must have had the same edits.
  return edit_heights(editing) &&
         state.edited.emplace(prefix, documents).first->second == documents;
}

bool edit_rigs(const Character& before, const Character& now, const std::string& prefix,
               bool is_attached, ArchiveEditing& state) {
  const bool is_rig = remembered(now, "rig.json").has_value();
  for (const Character& rig : now.rigs) {
    const Character* old = find_by_id(before.rigs, rig.id);
    if (old == nullptr || !edit_rigs(*old, rig, home_of(rig, prefix), is_rig, state)) {
      return false;
    }
  }
  return !is_rig || edit_one_rig(before, now, prefix, is_attached, state);
}

// But for the rigs within.
bool is_same_character(const Character& one, const Character& other) {
  const auto text_of = [](Character subject) {
    subject.id.clear();
    subject.foreign.clear();
    subject.rigs.clear();
    return character_to_json(subject, std::vector<std::string>(subject.art.size()),
                             std::vector<std::string>(subject.sounds.size()));
  };
  return one.rigs.size() == other.rigs.size() && text_of(one) == text_of(other) &&
         std::ranges::equal(one.art, other.art, {}, &Art::image, &Art::image);
}

}  // namespace

bool is_unedited(const Character& before, const Character& now) {
  return is_same_character(before, now) && std::ranges::equal(before.rigs, now.rigs, is_unedited);
}

std::optional<WantedTerms> edit_archive(const Character& before, const Character& now,
                                        Archive& archive, Losses& losses) {
  ArchiveEditing state = {archive, losses};
  if (!edit_rigs(before, now, "", false, state)) {
    return std::nullopt;
  }
  for (auto& [prefix, documents] : state.edited) {
    const Documents old = documents_at(prefix, archive);
    for (const auto& [name, document] : rig_documents) {
      if (documents.*document != old.*document) {
        archive.documents[prefix + name] = document_text(std::move(documents.*document));
      }
    }
  }
  return std::move(state.wanted);
}

bool reads_as_wanted(const Character& reread, const Character& now, const WantedTerms& wanted) {
  const auto is_as_wanted = [&](const Character& rig) {
    const Character* twin = find_by_id(reread.rigs, rig.id);
    return twin != nullptr && reads_as_wanted(*twin, rig, wanted);
  };
  if (!std::ranges::all_of(now.rigs, is_as_wanted)) {
    return false;
  }
  const auto own = wanted.find(&now);
  if (own == wanted.end()) {
    return is_same_character(reread, now);
  }
  const std::optional<Terms> terms = terms_as_read(reread);
  return terms && is_same_rig(*terms, own->second);
}

}  // namespace pliant::cutout
