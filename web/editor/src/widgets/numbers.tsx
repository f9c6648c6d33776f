// Fields for numbers. While one is dragged it reports with `live`, and once more without at the end.

import { clamp } from "@pliant/ui/clamp.ts";
import { LineInput } from "@pliant/ui/fields.tsx";
import { useRef } from "preact/hooks";
import { editor } from "../core/editor.ts";
import { followPointer } from "./follow-pointer.ts";

export interface NumberProps {
  label: string;
  value: number;
  onChange(value: number, live: boolean): void;
  min?: number;
  max?: number;
  /** Of an arrow key, and of a pixel of dragging. */
  step?: number;
  unit?: string;
  disabled?: boolean;
}

export function formatNumber(value: number): string {
  return String(Number(value.toFixed(Math.abs(value) < 10 ? 3 : 2)));
}

function limited({ min = -Infinity, max = Infinity }: NumberProps, value: number): number {
  return clamp(Number(value.toFixed(6)), min, max);
}

/** Without its label, for a table or a toolbar. A decimal comma counts as a point. */
export function NumberInput(props: NumberProps) {
  const { label, value, step = 1, onChange, disabled, unit } = props;
  const enter = (text: string) => {
    const typed = Number(text.replace(",", "."));
    if (text !== "" && Number.isFinite(typed)) {
      onChange(limited(props, typed), false);
    }
  };
  const stepByKey = (event: KeyboardEvent) => {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (way) {
      event.preventDefault();
      onChange(limited(props, value + way * step * (event.shiftKey ? 10 : 1)), false);
    }
  };
  return (
    <span class="number">
      <LineInput
        label={label}
        value={formatNumber(value)}
        inputMode="decimal"
        disabled={disabled}
        onChange={enter}
        onKeyDown={stepByKey}
      />
      {unit && <span class="unit">{unit}</span>}
    </span>
  );
}

/** Typed, or dragged by its label. */
export function NumberField(props: NumberProps) {
  const latest = useRef(props);
  latest.current = props;
  const scrub = (down: PointerEvent) => {
    const { value: start, step = 1, disabled } = props;
    let now = start;
    if (disabled) {
      return;
    }
    followPointer(document.body, down, {
      move(_, { clientX }) {
        now = limited(props, start + Math.round(clientX - down.clientX) * step);
        latest.current.onChange(now, true);
      },
      end: (hasMoved) => hasMoved && latest.current.onChange(now, false),
      cancel() {
        latest.current.onChange(start, true); // for a value that is no part of the document
        editor.revert();
      },
    });
  };
  return (
    <div class="field">
      <span class="scrub" onPointerDown={scrub}>
        {props.label}
      </span>
      <NumberInput {...props} />
    </div>
  );
}

export function Slider(props: NumberProps & { min: number; max: number }) {
  const { label, value, min, max, step = (max - min) / 100, disabled, onChange } = props;
  return (
    <div class="field slider">
      <span title={label}>{label}</span>
      <input
        type="range"
        aria-label={`${label} slider`}
        {...{ min, max, step, value, disabled }}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber, true)}
        onChange={(event) => onChange(event.currentTarget.valueAsNumber, false)}
        // A drag that ends where it began sends no change.
        onPointerUp={() => setTimeout(() => editor.commit())}
      />
      <NumberInput {...props} step={step} />
    </div>
  );
}
