// The settings of what is selected in the timeline or the library.

import { Button, IconButton } from "@pliant/ui/buttons.tsx";
import { Checkbox, Field, SelectField, TextField, wordOption } from "@pliant/ui/fields.tsx";
import { Row, Section } from "@pliant/ui/layout.tsx";
import { Copy, Trash2, X } from "lucide-preact";
import type { Cue, NamedPose, Sequence, Step, Track } from "../../core/document.ts";
import { editor, setter } from "../../core/editor.ts";
import { NumberField, NumberInput, type NumberProps, Slider } from "../../widgets/numbers.tsx";
import { addStep, keyPose, removeSelection } from "./actions.ts";
import {
  chosen,
  chosenSpan,
  copyChosen,
  countOf,
  easeChosen,
  moveChosen,
  simplifyChosen,
  tracksOf,
} from "./chosen.ts";
import {
  backToKeys,
  clip,
  clipName,
  clipPath,
  frameOf,
  frameRate,
  openedPose,
  openedSteps,
  playhead,
} from "./state.ts";
import { choicesOf, ValueField } from "./value-fields.tsx";
import { Values } from "./values.tsx";

const SHAPES = ["sine", "quad", "cubic", "back", "elastic", "bounce"];
const STEP_EASES = [
  "linear",
  "step",
  ...SHAPES.flatMap((shape) => [`${shape}_in`, `${shape}_out`, `${shape}_in_out`]),
].map(wordOption);
const KEY_EASES = [
  ...STEP_EASES.toSpliced(2, 0, { value: "bezier", label: "Bézier" }),
  wordOption("faceted"),
];

const remover = (what: string) => (
  <IconButton icon={Trash2} label={`Remove ${what} (Delete)`} onClick={removeSelection} />
);

function Sent({ of, set }: { of: NamedPose | Cue; set: ReturnType<typeof setter> }) {
  const sounds = editor.character.value.sounds.map(({ id }) => id);
  return (
    <>
      <TextField label="Event" placeholder="None" value={of.event} onChange={set("event")} />
      <SelectField
        label="Sound"
        none="None"
        value={of.sound}
        options={sounds}
        onChange={set("sound")}
      />
    </>
  );
}

function PoseSettings({ pose }: { pose: NamedPose }) {
  const set = setter("Change pose", ["poses", editor.character.value.poses.indexOf(pose)]);
  const update = () =>
    editor.apply("Update pose", "copy_pose", { from: playhead.value, to: { pose: pose.id } });
  const close = <IconButton icon={X} label="Back to the clip (Escape)" onClick={backToKeys} />;
  return (
    <Section title={`Pose: ${pose.id}`} actions={close}>
      <Sent of={pose} set={set} />
      <Row>
        <Button title="Key this pose at the playhead" onClick={() => keyPose(pose.id)}>
          Apply
        </Button>
        <Button title="Add it to the clip as a step" onClick={() => addStep(pose.id)}>
          Add step
        </Button>
        <Button
          title="Make it the clip's pose at the playhead"
          disabled={!clip.value}
          onClick={update}
        >
          Update
        </Button>
      </Row>
    </Section>
  );
}

function SequenceSettings({ sequence, index }: { sequence: Sequence; index: number }) {
  const set = setter("Change sequence", clipPath("sequences", index));
  const poses = editor.character.value.poses.map(({ id }) => ({ value: `=${id}`, label: id }));
  return (
    <Section title="Sequence" actions={remover("sequence")}>
      <TextField
        label="Name"
        placeholder={`Sequence ${index + 1}`}
        value={sequence.name}
        onChange={set("name")}
      />
      <Slider label="Weight" min={0} max={2} value={sequence.weight} onChange={set("weight")} />
      <SelectField
        label="Add a step"
        none="Choose a pose…"
        value=""
        options={[{ value: "=", label: "Rest pose" }, ...poses]}
        onChange={(value) => addStep(value.slice(1), index)}
      />
      <Checkbox label="Muted" value={sequence.muted} onChange={set("muted")} />
    </Section>
  );
}

function StepSettings({ of, sequence, step }: { of: Step; sequence: number; step: number }) {
  const set = setter("Change step", clipPath("sequences", sequence, "steps", step));
  const time = (frames: number, live: boolean) => {
    const request = { clip: clipName.value, sequence, step, seconds: frames / frameRate.value };
    editor.apply("Time step", "time_step", request, { live });
  };
  const poses = editor.character.value.poses.map(({ id }) => id);
  return (
    <Section title={`Step ${step + 1}`} actions={remover("step")}>
      <SelectField
        label="Pose"
        none="Rest pose"
        value={of.pose}
        options={poses}
        onChange={set("pose")}
      />
      <NumberField
        label="Duration"
        unit="frames"
        min={0}
        value={frameOf(of.duration)}
        onChange={time}
      />
      <SelectField label="Ease" value={of.ease} options={STEP_EASES} onChange={set("ease")} />
    </Section>
  );
}

function CueFields({ cue, index }: { cue: Cue; index: number }) {
  const set = setter("Change cue", clipPath("cues", index));
  return (
    <>
      <Sent of={cue} set={set} />
      {cue.sound && (
        <Slider label="Volume" min={0} max={2} value={cue.volume} onChange={set("volume")} />
      )}
      {cue.event && (
        <>
          <NumberField label="Number" value={cue.value} onChange={set("value")} />
          <TextField label="Text" value={cue.text} onChange={set("text")} />
        </>
      )}
    </>
  );
}

function OneValue({ track }: { track: Track }) {
  const key = track.keys[0];
  const tracks = clip.value?.tracks ?? [];
  const index = tracks.findIndex(({ keys }) => key && keys.includes(key));
  const path = clipPath("tracks", index, "keys", key ? (tracks[index]?.keys.indexOf(key) ?? 0) : 0);
  const delta = { target: track.target, property: track.property, value: key?.value ?? null };
  return <ValueField label="Value" delta={delta} onChange={setter("Change key", path)("value")} />;
}

function Ease({ tracks }: { tracks: Track[] }) {
  const eased = tracks.filter((track) => track.property !== "depth" && !choicesOf(track));
  const eases = [...new Set(eased.flatMap(({ keys }) => keys.map(({ ease }) => ease)))];
  const isMixed = eases.length > 1;
  return eases.length === 0 ? null : (
    <SelectField
      label="Ease"
      none={isMixed ? "Mixed" : undefined}
      value={isMixed ? "" : (eases[0] as string)}
      options={KEY_EASES}
      onChange={easeChosen}
    />
  );
}

/** Its label can't be dragged, which would wipe out each key that the selection passed over. */
function Typed(props: NumberProps) {
  return (
    <Field label={props.label}>
      <NumberInput {...props} />
    </Field>
  );
}

function KeySettings() {
  const { keys, cues } = chosen.value;
  const count = countOf(chosen.value);
  const { first, last } = chosenSpan.value;
  const tracks = tracksOf(chosen.value);
  const [index = -1] = cues;
  const cue = count === 1 ? clip.value?.cues[index] : undefined;
  const one = cue ? (cue.sound ? "Sound" : "Event") : "Key";
  const seconds = (frames: number) => frames / frameRate.value;
  const actions = (
    <>
      <IconButton icon={Copy} label="Copy (Ctrl+C)" onClick={copyChosen} />
      {remover("selection")}
    </>
  );
  return (
    <Section title={count > 1 ? `${count} keys` : one} actions={actions}>
      <Typed
        label="At frame"
        min={0}
        value={frameOf(first)}
        onChange={(frame) => moveChosen({ by: seconds(frame) - first })}
      />
      {frameOf(last) > frameOf(first) && (
        <Typed
          label="Span"
          unit="frames"
          min={1}
          value={frameOf(last - first)}
          onChange={(span) => moveChosen({ scale: seconds(span) / (last - first), about: first })}
        />
      )}
      {cue && <CueFields cue={cue} index={index} />}
      {count === 1 && keys.size === 1 && tracks[0] && <OneValue track={tracks[0]} />}
      <Ease tracks={tracks} />
      {tracks.some((track) => track.keys.length > 2) && (
        <Button
          title="Keep the motion, with fewer keys and curves between them"
          onClick={simplifyChosen}
        >
          Simplify
        </Button>
      )}
    </Section>
  );
}

function Selection() {
  if (openedPose.value) {
    return <PoseSettings pose={openedPose.value} />;
  }
  const { sequence: index = -1, step = -1 } = openedSteps.value ?? {};
  const sequence = clip.value?.sequences[index];
  if (sequence) {
    const of = sequence.steps[step];
    return of ? (
      <StepSettings of={of} sequence={index} step={step} />
    ) : (
      <SequenceSettings sequence={sequence} index={index} />
    );
  }
  return countOf(chosen.value) > 0 ? <KeySettings /> : null;
}

export function Inspector() {
  return (
    <>
      <Selection />
      <Values />
    </>
  );
}
