// The character's clips, poses and sounds.

import { Button, IconButton } from "@pliant/ui/buttons.tsx";
import { Folded, Section } from "@pliant/ui/layout.tsx";
import { reportError } from "@pliant/ui/notices.ts";
import { Copy, Diamond, FolderOpen, ListPlus, Play, Plus, Trash2, Users } from "lucide-preact";
import { addSound } from "../../core/add-sound.ts";
import { editor } from "../../core/editor.ts";
import { removeThing, renameThing, select, selected } from "../../core/selection.ts";
import { playSound } from "../../core/sounds.ts";
import { List } from "../../widgets/list.tsx";
import { addCue, addStep, keyPose, newClip, savePose } from "./actions.ts";
import { addMotion, borrowClips } from "./add-motion.ts";
import { clip, clipName, openClip, openedPose, openPose } from "./state.ts";

function duplicateClip(): void {
  if (clip.value) {
    const { name, ...rest } = clip.value;
    newClip(name, rest);
  }
}

function Clips() {
  const hasNone = !clip.value;
  const actions = (
    <>
      <IconButton icon={Plus} label="New clip" onClick={newClip} />
      <IconButton
        icon={FolderOpen}
        label="Clip from a take or a BVH file"
        onClick={() => addMotion().catch(reportError)}
      />
      <IconButton
        icon={Users}
        label="Borrow another character's clips"
        onClick={() => borrowClips().catch(reportError)}
      />
      <IconButton icon={Copy} label="Duplicate clip" disabled={hasNone} onClick={duplicateClip} />
      <IconButton
        icon={Trash2}
        label="Remove clip"
        disabled={hasNone}
        onClick={() => removeThing("clip", clipName.value)}
      />
    </>
  );
  return (
    <Section title="Clips" actions={actions} grows>
      <List
        label="Clips"
        items={editor.character.value.clips.map(({ name }) => ({ id: name }))}
        selected={openedPose.value ? undefined : clipName.value}
        onSelect={openClip}
        onRename={(id, name) => renameThing("clip", id, name)}
        empty="No clips yet."
      />
    </Section>
  );
}

function Poses() {
  const open = openedPose.value?.id;
  const items = editor.character.value.poses.map(({ id }) => ({
    id,
    extra: (
      <span class="row-actions">
        <IconButton
          icon={Diamond}
          label={`Key ${id} at the playhead`}
          onClick={() => keyPose(id)}
        />
        <IconButton icon={ListPlus} label={`Add ${id} as a step`} onClick={() => addStep(id)} />
      </span>
    ),
  }));
  const actions = (
    <>
      <IconButton icon={Plus} label="Save the shown pose" onClick={() => openPose(savePose())} />
      <IconButton
        icon={Trash2}
        label="Remove pose"
        disabled={open === undefined}
        onClick={() => removeThing("pose", open ?? "")}
      />
    </>
  );
  return (
    <Section title="Poses" actions={actions} grows>
      <List
        label="Poses"
        items={items}
        selected={open}
        onSelect={openPose}
        onRename={(id, name) => renameThing("pose", id, name)}
        empty="Pose the character, and press + to keep that pose for other frames and clips."
      />
    </Section>
  );
}

function Sounds() {
  const items = editor.character.value.sounds.map(({ id }) => ({
    id,
    extra: (
      <span class="row-actions">
        <IconButton icon={Play} label={`Hear ${id}`} onClick={() => void playSound(id)} />
        <IconButton
          icon={Diamond}
          label={`Place ${id} at the playhead`}
          disabled={!clip.value}
          onClick={() => addCue({ sound: id })}
        />
        <IconButton icon={Trash2} label={`Remove ${id}`} onClick={() => removeThing("sound", id)} />
      </span>
    ),
  }));
  return (
    <Folded title="Sounds">
      <List
        label="Sounds"
        items={items}
        selected={selected("sound")}
        onSelect={(id) => select("sound", id)}
        onRename={(id, name) => renameThing("sound", id, name)}
        empty="WAV, Ogg, MP3 or FLAC."
      />
      <Button icon={Plus} onClick={() => void addSound()}>
        Add a file
      </Button>
    </Folded>
  );
}

export function Library() {
  return (
    <>
      <Clips />
      <Poses />
      <Sounds />
    </>
  );
}
