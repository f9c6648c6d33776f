import { Field } from "@pliant/ui/fields.tsx";

interface RangeProps {
  label: string;
  value: number;
  min?: number;
  max?: number;
  onChange(value: number): void;
}

export function Range({ label, value, min = 0, max = 1, onChange }: RangeProps) {
  return (
    <Field label={label}>
      <input
        type="range"
        aria-label={label}
        {...{ min, max, value }}
        step={(max - min) / 100}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </Field>
  );
}
