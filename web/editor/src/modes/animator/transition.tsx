// The settings of a transition.

import { Button, IconButton } from "@pliant/ui/buttons.tsx";
import { Checkbox, Select, SelectField } from "@pliant/ui/fields.tsx";
import { labelOf } from "@pliant/ui/labels.ts";
import { Help, Row, Section } from "@pliant/ui/layout.tsx";
import { ArrowUp, Plus, Trash2, X } from "lucide-preact";
import type { Layer, Parameter, Transition } from "../../core/document.ts";
import { editor, setter } from "../../core/editor.ts";
import { formatNumber, NumberField, NumberInput } from "../../widgets/numbers.tsx";
import type { Condition } from "./commands.ts";
import { layerPath, removeFocused, showTransition } from "./state.ts";

const TESTS = {
  number: ["above", "below", "equals"],
  flag: ["is_set", "is_clear"],
  trigger: ["is_set"],
} as const;

const SIGNS: Record<string, string> = { above: ">", below: "<", equals: "=" };

function conditionText({ parameter, test, value }: Condition): string {
  const sign = SIGNS[test];
  return sign
    ? `${parameter} ${sign} ${formatNumber(value)}`
    : `${test === "is_clear" ? "not " : ""}${parameter}`;
}

/** When it is taken, in a few words. */
export function transitionText({ conditions, exit_time }: Transition): string {
  const wait = exit_time === 1 ? "at the end" : `at ${formatNumber(100 * (exit_time ?? 0))}%`;
  return (
    [...conditions.map(conditionText), ...(exit_time === null ? [] : [wait])].join(", ") ||
    "at once"
  );
}

const usualCondition = ({ id, type }: Parameter): Condition => ({
  parameter: id,
  test: TESTS[type][0],
  value: 0,
});

function ConditionFields({ of, onChange }: { of: Condition; onChange(...to: Condition[]): void }) {
  const { parameters } = editor.character.value;
  const named = (id: string) => parameters.filter((each) => each.id === id);
  const tests = new Set([...TESTS[named(of.parameter)[0]?.type ?? "number"], of.test]);
  return (
    <Row>
      <Select
        label="Parameter"
        value={of.parameter}
        options={parameters.map(({ id }) => id)}
        onChange={(id) => onChange(...named(id).map(usualCondition))}
      />
      <Select
        label="Test"
        value={of.test}
        options={[...tests].map((test) => ({
          value: test,
          label: SIGNS[test] ?? labelOf(test),
        }))}
        onChange={(test) => onChange({ ...of, test })}
      />
      {SIGNS[of.test] && (
        <NumberInput
          label="Limit"
          step={0.1}
          value={of.value}
          onChange={(value) => onChange({ ...of, value })}
        />
      )}
      <IconButton icon={X} label="Remove condition" onClick={() => onChange()} />
    </Row>
  );
}

export function TransitionSettings({ of, layer }: { of: Transition; layer: Layer }) {
  const index = layer.transitions.indexOf(of);
  const set = setter("Change transition", layerPath("transitions", index));
  const states = layer.states.map(({ id }) => id);
  const [first] = editor.character.value.parameters;
  const setConditions = (conditions: Condition[]) =>
    editor.apply("Change conditions", "set_conditions", {
      layer: layer.id,
      transition: index,
      conditions,
    });
  const raise = () => {
    editor.apply("Reorder transitions", "reorder", {
      path: layerPath("transitions"),
      from: index,
      to: 0,
    });
    showTransition(0);
  };
  const actions = (
    <>
      <IconButton
        icon={ArrowUp}
        label="Prefer it to all other transitions"
        disabled={index === 0}
        onClick={raise}
      />
      <IconButton icon={Trash2} label="Remove transition (Delete)" onClick={removeFocused} />
    </>
  );
  return (
    <>
      <Section title="Transition" actions={actions}>
        <SelectField
          label="From"
          none="Any state"
          value={of.from}
          options={states}
          onChange={set("from")}
        />
        <SelectField label="To" value={of.to} options={states} onChange={set("to")} />
        <NumberField
          label="Fade"
          unit="s"
          min={0}
          step={0.01}
          value={of.fade}
          onChange={set("fade")}
        />
        <Checkbox
          label="Wait for a moment of the clip"
          value={of.exit_time !== null}
          onChange={(waits) => set("exit_time")(waits ? 1 : null)}
        />
        {of.exit_time !== null && (
          <NumberField
            label="Exit time"
            unit="%"
            min={0}
            value={100 * of.exit_time}
            onChange={(percent, live) => set("exit_time")(percent / 100, live)}
          />
        )}
      </Section>
      <Section title="When all of these hold">
        {of.conditions.map((condition, at) => (
          <ConditionFields
            key={`${at} ${condition.parameter}`}
            of={condition}
            onChange={(...to) => setConditions(of.conditions.toSpliced(at, 1, ...to))}
          />
        ))}
        {first ? (
          <Button
            icon={Plus}
            onClick={() => setConditions([...of.conditions, usualCondition(first)])}
          >
            Add a condition
          </Button>
        ) : (
          <Help>Add a parameter first, for a condition to test.</Help>
        )}
      </Section>
    </>
  );
}
