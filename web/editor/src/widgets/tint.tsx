import { clamp } from "@pliant/ui/clamp.ts";
import { ColorField } from "@pliant/ui/fields.tsx";

interface TintProps {
  label: string;
  /** Red, green and blue. What lies beyond 0 or 1 shows as that. */
  value: readonly number[];
  onChange(value: number[], live: boolean): void;
}

export function TintField({ label, value, onChange }: TintProps) {
  const digitsOf = (share: number) =>
    Math.round(255 * clamp(share, 0, 1))
      .toString(16)
      .padStart(2, "0");
  const sharesIn = (text: string) =>
    [1, 3, 5].map((at) => +(Number.parseInt(text.slice(at, at + 2), 16) / 255).toFixed(3));
  return (
    <ColorField
      label={label}
      value={`#${value.map(digitsOf).join("")}`}
      onChange={(text, live) => onChange(sharesIn(text), live)}
    />
  );
}
