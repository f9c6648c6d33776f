// The control values and variants of an expression.

import { IconButton } from "@pliant/ui/buttons.tsx";
import { Select, SelectField } from "@pliant/ui/fields.tsx";
import { Help, Row, Section } from "@pliant/ui/layout.tsx";
import { Lock, LockOpen, RotateCcw, X } from "lucide-preact";
import { type Delta, type Expression, nameOf } from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import { namedOptions } from "../../widgets/fields.tsx";
import { ControlSliders } from "../controls/sliders.tsx";
import { variantsOf } from "../parts/state.ts";

type Write = (changes: Partial<Expression>, live?: boolean) => void;

const isOn = (target: string, property: string) => (delta: Delta) =>
  delta.target === target && delta.property === property;

function withValue(values: readonly Delta[], delta: Delta): Delta[] {
  const index = values.findIndex(isOn(delta.target, delta.property));
  return index < 0 ? [...values, delta] : values.with(index, delta);
}

function Variants({
  expression: { values, locks },
  write,
}: {
  expression: Expression;
  write: Write;
}) {
  const { parts } = editor.character.value;
  const show = (target: string, value: string) => {
    write({ values: withValue(values, { target, property: "variant", value }) });
  };
  const add = (id: string) => {
    const usual = parts.find((part) => part.id === id)?.variant;
    show(id, variantsOf(id).find((variant) => variant !== usual) ?? "");
  };
  const rows = parts.flatMap((part) => {
    const delta = values.find(isOn(part.id, "variant"));
    const isLocked = locks.includes(part.id);
    const otherLocks = locks.filter((id) => id !== part.id);
    return delta ? (
      <Row key={part.id}>
        <SelectField
          label={nameOf(part)}
          value={String(delta.value)}
          none="Hidden"
          options={variantsOf(part.id)}
          onChange={(variant) => show(part.id, variant)}
        />
        <IconButton
          icon={isLocked ? Lock : LockOpen}
          label={`Hold ${nameOf(part)} even against clips`}
          pressed={isLocked}
          onClick={() => write({ locks: isLocked ? otherLocks : [...locks, part.id] })}
        />
        <IconButton
          icon={X}
          label={`Leave ${nameOf(part)} as it is`}
          onClick={() =>
            write({ values: values.filter((each) => each !== delta), locks: otherLocks })
          }
        />
      </Row>
    ) : (
      []
    );
  });
  return (
    <Section title="Variants">
      {rows}
      <Select
        label="Swap or hide a part"
        value=""
        none="Swap or hide a part…"
        options={namedOptions(parts.filter(({ id }) => !values.some(isOn(id, "variant"))))}
        onChange={add}
      />
    </Section>
  );
}

export function ExpressionPanel({ index }: { index: number }) {
  const { expressions, controls } = editor.character.value;
  const expression = expressions[index] as Expression;
  const { values } = expression;
  const write: Write = (changes, live) => {
    const request = { path: ["expressions", index] as const, values: changes };
    editor.apply("Change expression", "set", request, { live });
  };
  const moved = values.filter(({ property }) => property === "value");
  const reset = (
    <IconButton
      icon={RotateCcw}
      label="Put all controls at rest"
      disabled={moved.length === 0}
      onClick={() => write({ values: values.filter((delta) => !moved.includes(delta)) })}
    />
  );
  return (
    <>
      <Variants expression={expression} write={write} />
      <Section title="Controls" actions={reset} grows>
        {controls.length === 0 && <Help>This character has none. Add some in Controls.</Help>}
        <ControlSliders
          values={Object.fromEntries(moved.map(({ target, value }) => [target, Number(value)]))}
          onChange={({ id: target, rest }, value, live) => {
            const others = values.filter((delta) => !isOn(target, "value")(delta));
            const delta: Delta = { target, property: "value", value };
            write({ values: value === rest ? others : withValue(values, delta) }, live);
          }}
        />
      </Section>
    </>
  );
}
