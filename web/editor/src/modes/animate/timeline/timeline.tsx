// The panel under the viewport: its bar of buttons, the rows' names, and their lanes.

import { Button, IconButton, Segmented } from "@pliant/ui/buttons.tsx";
import { Select, wordOption } from "@pliant/ui/fields.tsx";
import { Divider, Help } from "@pliant/ui/layout.tsx";
import { signal } from "@preact/signals";
import {
  AudioLines,
  ClipboardPaste,
  Diamond,
  Flag,
  ListVideo,
  Magnet,
  MoveHorizontal,
  Pause,
  Play,
  Plus,
  Repeat2,
  SkipBack,
  StepBack,
  StepForward,
} from "lucide-preact";
import type { Clip } from "../../../core/document.ts";
import { editor, setter } from "../../../core/editor.ts";
import { playing, time, togglePlaying } from "../../../core/playback.ts";
import { Drawer } from "../../../widgets/drawer.tsx";
import { NumberField } from "../../../widgets/numbers.tsx";
import { addCue, addSequence, addSoundCue, goToKey, keySubject, newClip } from "../actions.ts";
import { clipboard, paste } from "../chosen.ts";
import {
  clip,
  clipPath,
  frameOf,
  frameRate,
  goTo,
  isSnapping,
  previewSpeed,
  showsCurves,
  timing,
} from "../state.ts";
import { fitTime } from "./axis.ts";
import { Lanes } from "./lanes.tsx";
import { Names } from "./names.tsx";

const height = signal(Math.round(Math.min(innerHeight * 0.315, 380)));

const options = (numbers: number[], unit: string) =>
  numbers.map((each) => ({ value: String(each), label: `${each}${unit}` }));

function Playback() {
  const frame = frameOf(time.value);
  return (
    <>
      <IconButton icon={SkipBack} label="To the start (Home)" onClick={() => goTo(0)} />
      <IconButton icon={StepBack} label="To the key before (<)" onClick={() => goToKey(-1)} />
      <IconButton
        icon={playing.value ? Pause : Play}
        label={playing.value ? "Pause (Space)" : "Play (Space)"}
        pressed={playing.value}
        onClick={togglePlaying}
      />
      <IconButton icon={StepForward} label="To the next key (>)" onClick={() => goToKey(1)} />
      <NumberField
        label="Frame"
        min={0}
        value={playing.value ? Math.round(frame) : frame}
        onChange={(to) => goTo(to / frameRate.value)}
      />
    </>
  );
}

function ClipFields({ of }: { of: Clip }) {
  const set = setter("Change clip", clipPath());
  return (
    <>
      <NumberField
        label="Length"
        min={of.sequences.length > 0 ? 0 : 1}
        value={frameOf(timing.value.duration)}
        onChange={(frames, live) => set("duration")(frames / frameRate.value, live)}
      />
      <Select
        label="Repeat"
        value={of.loop}
        options={["loop", "once", "ping_pong"].map(wordOption)}
        onChange={set("loop")}
      />
      <IconButton
        icon={Repeat2}
        label="End as it starts, for a seamless loop"
        disabled={of.tracks.length === 0}
        onClick={() => editor.apply("Close loop", "close_loop", { clip: of.name })}
      />
    </>
  );
}

function Additions() {
  return (
    <>
      <Button look="quiet" icon={Diamond} title="Key the selected thing (K)" onClick={keySubject}>
        Key
      </Button>
      <Button
        look="quiet"
        icon={Flag}
        title="Add an event at the playhead"
        onClick={() => addCue({ event: "event" })}
      >
        Event
      </Button>
      <Button
        look="quiet"
        icon={AudioLines}
        title="Add a sound file at the playhead"
        onClick={() => void addSoundCue()}
      >
        Sound
      </Button>
      <Button look="quiet" icon={ListVideo} title="Add a track of pose steps" onClick={addSequence}>
        Sequence
      </Button>
      <IconButton
        icon={ClipboardPaste}
        label="Paste at the playhead (Ctrl+V)"
        disabled={!clipboard.value}
        onClick={paste}
      />
    </>
  );
}

function ViewFields() {
  return (
    <>
      <Select
        label="Speed of the preview"
        value={String(previewSpeed.value)}
        options={options([0.1, 0.25, 0.5, 1, 2], "×")}
        onChange={(text) => (previewSpeed.value = Number(text))}
      />
      <Select
        label="Frames a second"
        value={String(frameRate.value)}
        options={options([12, 24, 25, 30, 60], " fps")}
        onChange={(text) => (frameRate.value = Number(text))}
      />
      <IconButton
        icon={Magnet}
        label="Snap to frames"
        pressed={isSnapping.value}
        onClick={() => (isSnapping.value = !isSnapping.value)}
      />
      <IconButton icon={MoveHorizontal} label="Fit the clip" onClick={fitTime} />
      <Divider />
      <Segmented
        label="View"
        value={showsCurves.value ? "curves" : "keys"}
        choices={["keys", "curves"].map(wordOption)}
        onChange={(value) => (showsCurves.value = value === "curves")}
      />
    </>
  );
}

export function Timeline() {
  if (editor.fault.value) {
    return null;
  }
  if (!clip.value) {
    return (
      <div class="no-clip">
        <Help>A clip is one movement, such as a walk or a wave.</Help>
        <Button look="primary" icon={Plus} onClick={newClip}>
          Make the first clip
        </Button>
      </div>
    );
  }
  return (
    <Drawer label="Timeline" height={height}>
      <header class="transport">
        <Playback />
        <ClipFields of={clip.value} />
        <Divider />
        <Additions />
        <span class="spacer" />
        <ViewFields />
      </header>
      <div class="timeline">
        <Names />
        <Lanes />
      </div>
    </Drawer>
  );
}
