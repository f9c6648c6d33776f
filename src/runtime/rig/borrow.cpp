// Rig::with_clips_of(): copies clips from one rig's tables to another's, by names.
#include <pliant/rig.hpp>

#include "runtime/names.hpp"
#include "runtime/rig/draft.hpp"
#include "runtime/rig/namesakes.hpp"
#include "runtime/rig/remarks.hpp"

namespace pliant {
namespace {

struct Loan {
  const Rig& lender;
  const RigData& from;
  const RigData& to;
  RigTables<Buffer> draft;
  Buffer<std::int32_t> bones;   // for each of the lender's, its namesake
  Buffer<std::int32_t> sounds;  // for each of the lender's, its copy once there is one
  Remarks& unmatched;
};

// The index of the channel's owner in the borrower, or -1.
int namesake_of(const Loan& loan, ChannelAddress address) {
  const std::optional<Kind> owner = owner_of(address.property);
  if (!owner) {
    return 0;
  }
  if (address.property == Property::clip || address.property == Property::pose) {
    return -1;  // these number things in a third rig
  }
  if (owner == Kind::bone) {
    return loan.bones[address.index];
  }
  return loan.to.find(*owner, loan.lender.name(*owner, static_cast<int>(address.index)));
}

// The borrower's number for a variant of the lender's: -1 for hidden, and none if it lacks it.
std::optional<int> variant_for(const Loan& loan, const CurvePiece& piece, std::uint32_t from_part,
                               std::uint32_t to_part) {
  const auto variants = rows(loan.from.variants, loan.from.parts[from_part].variants);
  const int variant = chosen(piece.coefficients[0], variants.size());
  if (variant < 0) {
    return -1;
  }
  const int own = loan.to.find_variant(to_part, loan.from.name(variants[variant].name));
  return own >= 0 ? std::optional(own) : std::nullopt;
}

// A piece of the lender's channel, in the values of the borrower's.
CurvePiece retargeted(const Loan& loan, CurvePiece piece, std::uint32_t from, std::uint32_t to) {
  const auto [property, index] = loan.from.layout.address(from);
  float& constant = piece.coefficients[0];
  if (property == Property::variant) {
    constant = static_cast<float>(
        variant_for(loan, piece, index, loan.to.layout.address(to).index).value_or(-1));
  } else if (owner_of(property) == Kind::bone && property != Property::inherit) {
    const float old_rest = loan.from.rest_values[from];
    const float new_rest = loan.to.rest_values[to];
    if (blending_of(property) != Blending::factor) {
      constant += new_rest - old_rest;
    } else if (old_rest != 0) {
      for (float& coefficient : piece.coefficients) {
        coefficient *= new_rest / old_rest;
      }
    }
  }
  return piece;
}

void borrow_track(Loan& loan, const ClipRow& clip, const TrackRow& track) {
  const ChannelAddress address = loan.from.layout.address(track.channel);
  const int index = namesake_of(loan, address);
  const auto lacks_variant = [&](const CurvePiece& piece) {
    return address.property == Property::variant && !variant_for(loan, piece, address.index, index);
  };
  if (index < 0 || std::ranges::any_of(rows(loan.from.pieces, track.pieces), lacks_variant)) {
    const Kind owner = *owner_of(address.property);
    loan.unmatched.add_line({loan.from.name(clip.name), ": ",
                             property_names[static_cast<std::size_t>(address.property)], " of ",
                             kind_names[static_cast<std::size_t>(owner)], " ",
                             loan.lender.name(owner, static_cast<int>(address.index))});
    return;
  }
  const std::uint32_t channel = loan.to.layout.channel(address.property, index);
  Buffer<CurvePiece> pieces;
  for (const CurvePiece& piece : rows(loan.from.pieces, track.pieces)) {
    pieces.push_back(retargeted(loan, piece, track.channel, channel));
  }
  add_track(loan.draft, channel, pieces);
}

std::int32_t borrow_sound(Loan& loan, std::int32_t sound) {
  // A prop's rig has no sounds of its own to lend, and no table to add any to.
  if (!loan.from.has(Kind::sound, sound) || loan.to.sounds.size() != loan.to.shared.sounds) {
    return -1;
  }
  if (loan.sounds[sound] < 0) {
    loan.sounds[sound] = static_cast<std::int32_t>(loan.draft.sounds.size());
    loan.draft.sounds.push_back({add_name(loan.draft, loan.lender.name(Kind::sound, sound)),
                                 append(loan.draft.sound_bytes, loan.lender.sound(sound))});
  }
  return loan.sounds[sound];
}

void borrow_clip(Loan& loan, const ClipRow& clip) {
  RigTables<Buffer>& draft = loan.draft;
  const std::string_view name = loan.from.name(clip.name);
  if (clip.points.count > 0) {
    loan.unmatched.add_line({name, ": a blend, which needs its own rig's parameters"});
    return;
  }
  const std::uint32_t first_track = next_row(draft.tracks);
  for (const TrackRow& track : rows(loan.from.tracks, clip.tracks)) {
    borrow_track(loan, clip, track);
  }
  const std::uint32_t first_cue = next_row(draft.cues);
  for (CueRow cue : rows(loan.from.cues, clip.cues)) {
    if (cue.prop >= 0) {
      continue;  // left out with its track
    }
    cue.name = add_name(draft, loan.from.name(cue.name));
    cue.text = add_name(draft, loan.from.name(cue.text));
    cue.sound = borrow_sound(loan, cue.sound);
    draft.cues.push_back(cue);
  }
  const int replaced = loan.to.find(Kind::clip, name);
  ClipRow& row = replaced < 0 ? *draft.clips.extend(1) : draft.clips[replaced];
  row = {add_name(draft, name), clip.duration, clip.loop, rows_since(draft.tracks, first_track),
         rows_since(draft.cues, first_cue)};
  slice_clip(draft, row);
}

}  // namespace

Rig borrow_clips(const Rig& rig, const Rig& lender, Remarks& unmatched) {
  Loan loan = {.lender = lender,
               .from = lender.data(),
               .to = rig.data(),
               .draft = draft_of<RigTables<Buffer>>(rig.data()),
               .bones = find_namesakes(lender.data(), rig.data()),
               .sounds = Buffer<std::int32_t>(lender.data().sounds.size(), -1),
               .unmatched = unmatched};
  for (const ClipRow& clip : loan.from.clips) {
    borrow_clip(loan, clip);
  }
  const SharedCounts shared = {loan.to.shared.pages,
                               std::max(loan.to.shared.sounds, loan.draft.sounds.size())};
  Remarks fault;
  const std::optional<Rig> result = RigData::load(write_rig(loan.draft), shared, 0, fault);
  if (!result) {
    unmatched = {};
    unmatched.add_line({"all of them: the rig would be too large"});
  }
  return result.value_or(rig);
}

Rig Rig::with_clips_of(const Rig& other, std::vector<std::string>* unmatched) const {
  Remarks remarks;
  Rig rig = borrow_clips(*this, other, remarks);
  if (unmatched != nullptr) {
    unmatched->clear();
    for (const auto line : remarks.text() | std::views::split('\n')) {
      unmatched->emplace_back(line.begin(), line.end());
    }
  }
  return rig;
}

}  // namespace pliant
