// The right panel: rebuilding, the selected landmark or the brush, and trying the result.

import { Button, IconButton } from "@pliant/ui/buttons.tsx";
import { Checkbox, SelectField } from "@pliant/ui/fields.tsx";
import { Help, Row, Section } from "@pliant/ui/layout.tsx";
import { reportError } from "@pliant/ui/notices.ts";
import { pickFiles } from "@pliant/ui/pick-files.ts";
import { RefreshCw, RotateCcw } from "lucide-preact";
import { editor } from "../../core/editor.ts";
import { project } from "../../files/project.ts";
import { Slider } from "../../widgets/numbers.tsx";
import { brushRadius, LEAST_RADIUS, MOST_RADIUS, maskOpacity } from "./mask-tool.ts";
import {
  FEATURES,
  isDrawingAnew,
  type Plan,
  plan,
  planFile,
  step,
  subject,
  titleOf,
  tried,
} from "./plan.ts";
import { hasPlanEdits, rebuild, rebuildNotes } from "./rebuild.tsx";

const KINDS = [
  { value: "biped", label: "Whole figure" },
  { value: "bust", label: "Bust" },
  { value: "creature", label: "Creature" },
];

const STRENGTH = { id: "motion_strength", min: 0, max: 1.5 };

const TRIALS = [
  { label: "Eyes open", controls: ["eye_left_open", "eye_right_open"] },
  { label: "Mouth open", controls: ["mouth_open"] },
  { label: "Head turn", controls: ["head_yaw"] },
];

async function findPicture(): Promise<void> {
  const [picture] = await pickFiles("image/*,.psd,.ora");
  if (picture) {
    await project.adoptPicture(picture);
  }
}

function Rebuilding({ shown }: { shown: Plan }) {
  const setKind = (kind: string) => editor.apply("Change the figure", "describe_figure", { kind });
  return (
    <Section title="Plan">
      <SelectField label="Figure" value={shown.kind} options={KINDS} onChange={setKind} />
      {project.picture ? (
        <Button
          look={hasPlanEdits.value ? "primary" : undefined}
          icon={RefreshCw}
          onClick={rebuild}
        >
          Rebuild
        </Button>
      ) : (
        <>
          <Help>A rebuild needs the picture that this was rigged from.</Help>
          <Button onClick={() => findPicture().catch(reportError)}>Find the picture…</Button>
        </>
      )}
      {rebuildNotes.value.map((note) => (
        <p key={note} class="help rebuild-note">
          {note}
        </p>
      ))}
    </Section>
  );
}

export function forgetSubject(): void {
  if (subject.value && planFile.value && step.value === "landmarks") {
    const request = { file: planFile.value, name: subject.value };
    editor.apply("Forget landmark", "forget_landmark", request);
  }
}

function Subject({ shown, name }: { shown: Plan; name: string }) {
  const { shut = [] } = shown;
  const setShut = (isShut: boolean) => {
    const names = isShut ? [...shut, name] : shut.filter((other) => other !== name);
    editor.apply("Change what is shut", "describe_figure", { shut: names });
  };
  return (
    <Section title={titleOf(name)}>
      {/^(eye|mouth)/.test(name) && (
        <Checkbox label="Drawn shut" value={shut.includes(name)} onChange={setShut} />
      )}
      <Row>
        {FEATURES.includes(name) && (
          <Button
            pressed={isDrawingAnew.value}
            title="Drag from one of its corners to the other"
            onClick={() => (isDrawingAnew.value = !isDrawingAnew.value)}
          >
            Draw anew
          </Button>
        )}
        <Button title="The next rebuild looks for it again" onClick={forgetSubject}>
          Forget
        </Button>
      </Row>
    </Section>
  );
}

function Brush() {
  return (
    <Section title="Brush">
      <Slider
        label="Radius"
        value={brushRadius.value}
        min={LEAST_RADIUS}
        max={MOST_RADIUS}
        step={1}
        onChange={(radius) => (brushRadius.value = radius)}
      />
      <Slider
        label="Opacity"
        value={maskOpacity.value}
        min={0}
        max={1}
        onChange={(opacity) => (maskOpacity.value = opacity)}
      />
    </Section>
  );
}

function setStrength(rest: number, live: boolean): void {
  const label = "Change the motion's strength";
  const index = editor.character.peek().controls.findIndex(({ id }) => id === STRENGTH.id);
  if (index < 0) {
    editor.apply(label, "insert", { path: ["controls"], item: { ...STRENGTH, rest } }, { live });
  } else {
    editor.apply(label, "set", { path: ["controls", index], values: { rest } }, { live });
  }
}

function Motion() {
  const { controls } = editor.character.value;
  const strength = controls.find(({ id }) => id === STRENGTH.id) ?? { ...STRENGTH, rest: 1 };
  return (
    <Section title="Motion">
      <Slider
        label="Strength"
        value={strength.rest}
        min={strength.min}
        max={strength.max}
        step={0.05}
        onChange={setStrength}
      />
      <Help>How far the head and body turn, breathe and swing.</Help>
    </Section>
  );
}

function Trials() {
  const { controls } = editor.character.value;
  const reset = (
    <IconButton
      icon={RotateCcw}
      label="Back to the picture"
      disabled={Object.keys(tried.value).length === 0}
      onClick={() => (tried.value = {})}
    />
  );
  const sliders = TRIALS.flatMap(({ label, controls: ids }) => {
    const control = controls.find(({ id }) => ids.includes(id));
    if (!control) {
      return [];
    }
    const { id, min, max, rest } = control;
    const set = (value: number) => {
      tried.value = { ...tried.peek(), ...Object.fromEntries(ids.map((each) => [each, value])) };
    };
    const value = tried.value[id] ?? rest;
    return <Slider key={label} {...{ label, min, max, value }} onChange={set} />;
  });
  return sliders.length === 0 ? null : (
    <Section title="Try it" actions={reset}>
      {sliders}
    </Section>
  );
}

export function PlanSettings() {
  const shown = plan.value;
  const name = subject.value;
  return (
    <>
      {shown && <Rebuilding shown={shown} />}
      {!shown && (
        <Section title="Plan">
          <Help>
            {planFile.value
              ? "Its plan.json can't be read. Mend that file, or copy generated.plan.json over it."
              : "Only a character that was rigged automatically from one figure has a plan."}
          </Help>
        </Section>
      )}
      <Motion />
      <Trials />
      {shown && step.value === "masks" && <Brush />}
      {shown && step.value === "landmarks" && name && <Subject shown={shown} name={name} />}
    </>
  );
}
