// Takes and videos.

import { Button, IconButton } from "@pliant/ui/buttons.tsx";
import { choose } from "@pliant/ui/dialog.tsx";
import { Checkbox, LineInput } from "@pliant/ui/fields.tsx";
import { Help, Progress, Row, Section } from "@pliant/ui/layout.tsx";
import { pickFiles } from "@pliant/ui/pick-files.ts";
import {
  Circle,
  Clapperboard,
  Download,
  FolderOpen,
  ListPlus,
  Play,
  Repeat,
  Square,
  Trash2,
} from "lucide-preact";
import { filming, saveFootage, startFilming, stopFilming } from "../session/filming.ts";
import { microphone } from "../session/inputs.ts";
import { readout } from "../session/performance.ts";
import { prefer, preferences } from "../session/preferences.ts";
import { info } from "../session/state.ts";
import {
  amend,
  discard,
  type Entry,
  entries,
  keepAsClip,
  loadTake,
  playingId,
  playTake,
  saveTake,
  startTake,
  stopTake,
  takeInProgress,
} from "../session/takes.ts";

function clock(seconds: number): string {
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

function StopButton(props: { what: string; seconds(): number; onClick(): void }) {
  void readout.value; // which makes the clock run
  return (
    <button type="button" class="button recording" onClick={props.onClick}>
      <Square size={15} />
      Stop the {props.what} <time aria-hidden="true">{clock(props.seconds())}</time>
    </button>
  );
}

async function discardTake({ id, name, isKept }: Entry): Promise<void> {
  const choices = [
    { value: "keep", label: "Keep it" },
    { value: "discard", label: "Discard it" },
  ];
  if (isKept || (await choose(`Discard ${name}?`, "It is not saved.", choices)) === "discard") {
    discard(id);
  }
}

function TakeRow({ entry }: { entry: Entry }) {
  const { id, name, take } = entry;
  const isPlaying = playingId.value === id;
  return (
    <li aria-label={name}>
      <IconButton
        icon={isPlaying ? Square : Play}
        label={isPlaying ? "Stop" : "Play"}
        pressed={isPlaying}
        onClick={() => playTake(isPlaying ? undefined : id)}
      />
      <LineInput
        label="Name"
        value={name}
        onChange={(typed) => amend(id, { name: typed || name })}
      />
      <time>{clock(take.duration)}</time>
      <IconButton
        icon={Repeat}
        label="Loop"
        pressed={take.loop}
        onClick={() => amend(id, { take: { ...take, loop: !take.loop } })}
      />
      <IconButton icon={Download} label="Save as a file" onClick={() => saveTake(entry)} />
      {info.value?.keepsClips && (
        <IconButton icon={ListPlus} label="Keep as a clip" onClick={() => keepAsClip(entry)} />
      )}
      <IconButton icon={Trash2} label="Discard" onClick={() => discardTake(entry)} />
    </li>
  );
}

async function openTakes(): Promise<void> {
  for (const file of await pickFiles(".json", true)) {
    await loadTake(file);
  }
}

export function TakesPanel() {
  const take = takeInProgress.value;
  return (
    <Section
      title="Takes"
      actions={<IconButton icon={FolderOpen} label="Open a take" onClick={openTakes} />}
    >
      {take ? (
        <StopButton what="take" seconds={() => take.duration} onClick={stopTake} />
      ) : (
        <Button icon={Circle} onClick={startTake}>
          Record a take
        </Button>
      )}
      {entries.value.length === 0 ? (
        <Help>
          A take is movement alone, with no picture or sound.{" "}
          {info.value?.keepsClips
            ? "Replay it or make it a clip."
            : "Replay it, or save it for the editor's Animate."}
        </Help>
      ) : (
        <ul class="takes">
          {entries.value.map((entry) => (
            <TakeRow key={entry.id} entry={entry} />
          ))}
        </ul>
      )}
    </Section>
  );
}

function VideoButtons() {
  const now = filming.value;
  switch (now.state) {
    case "idle":
      return (
        <Button icon={Clapperboard} onClick={startFilming}>
          Record a video
        </Button>
      );
    case "recording":
      return <StopButton what="video" seconds={() => now.film.seconds} onClick={stopFilming} />;
    case "saving":
      return (
        <>
          <Progress stage="Drawing the frames" fraction={now.fraction} />
          <Button onClick={now.cancel}>Cancel</Button>
        </>
      );
    case "unsaved":
      return (
        <Row>
          <Button look="primary" onClick={() => saveFootage(now.footage)}>
            Save the video
          </Button>
          <Button
            onClick={() => {
              filming.value = { state: "idle" };
            }}
          >
            Discard it
          </Button>
        </Row>
      );
  }
}

export function VideoPanel() {
  const hasMicrophone = microphone.status.value.state === "on";
  return (
    <Section title="Video">
      <VideoButtons />
      <Checkbox
        label="With the microphone's sound"
        value={hasMicrophone && preferences.value.recordsSound}
        disabled={!hasMicrophone || filming.value.state !== "idle"}
        onChange={(recordsSound) => prefer({ recordsSound })}
      />
      <Help>A WebM of the picture above, transparent where that is.</Help>
    </Section>
  );
}
