// Labelled fields for text, choices and colours.

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { labelOf } from "./labels.ts";

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange(value: Value): void;
  disabled?: boolean;
}

interface LineProps extends FieldProps<string> {
  placeholder?: string;
  inputMode?: "decimal";
  /** Hides what is typed, as from those who watch a stream. */
  isSecret?: boolean;
  onKeyDown?(event: KeyboardEvent): void;
  /** For one that appears in order to be typed in: it takes the focus, and says when it is done. */
  onDone?(): void;
}

const takeFocus = (input: HTMLInputElement | null) => input?.focus();

/**
 * Reports on Enter or on leaving, without spaces at the ends. Then it shows `value` again, so a
 * refused entry goes away.
 */
export function LineInput(props: LineProps) {
  const { label, value, onChange, onKeyDown, onDone, isSecret, ...rest } = props;
  const [typed, setTyped] = useState<string>();
  // By the time that a click ends the typing, it may have selected something else.
  const typedFor = useRef<{ value: string; onChange(value: string): void } | undefined>(undefined);
  return (
    <input
      class="input"
      {...(isSecret ? { type: "password" } : { type: "text" })}
      aria-label={label}
      value={typed ?? value}
      spellcheck={false}
      autocomplete="off"
      ref={onDone && takeFocus}
      onFocus={(event) => event.currentTarget.select()}
      onInput={(event) => {
        typedFor.current ??= { value, onChange };
        setTyped(event.currentTarget.value);
      }}
      onKeyDown={(event) => {
        onKeyDown?.(event);
        if (event.key === "Escape") {
          typedFor.current = undefined;
        }
        if ((event.key === "Enter" && !event.isComposing) || event.key === "Escape") {
          event.currentTarget.blur();
        }
      }}
      onBlur={(event) => {
        const text = event.currentTarget.value.trim();
        setTyped(undefined);
        const target = typedFor.current;
        typedFor.current = undefined;
        if (target && text !== target.value) {
          target.onChange(text);
        }
        onDone?.();
      }}
      {...rest}
    />
  );
}

/** A label beside anything. */
export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <div class="field">
      <span title={label}>{label}</span>
      {children}
    </div>
  );
}

export function TextField(props: LineProps) {
  return (
    <Field label={props.label}>
      <LineInput {...props} />
    </Field>
  );
}

export type Option<Value extends string> = Value | { value: Value; label: string };

interface SelectProps<Value extends string> extends FieldProps<Value> {
  options: readonly Option<Value>[];
  /** What to call the empty value, which then comes first. */
  none?: string;
}

/** Without its label. */
export function Select<Value extends string>(props: SelectProps<Value>) {
  const options = props.options.map((option) =>
    typeof option === "string" ? { value: option, label: option } : option,
  );
  return (
    <select
      class="input"
      aria-label={props.label}
      value={props.value}
      disabled={props.disabled}
      onChange={({ currentTarget }) => {
        const chosen = currentTarget.value as Value;
        currentTarget.value = props.value; // in case the choice is refused
        props.onChange(chosen);
      }}
    >
      {props.none !== undefined && <option value="">{props.none}</option>}
      {options.map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function SelectField<Value extends string>(props: SelectProps<Value>) {
  return (
    <Field label={props.label}>
      <Select {...props} />
    </Field>
  );
}

/** For a word of the file format: "ping_pong" is shown as "Ping pong". */
export function wordOption<Value extends string>(value: Value): { value: Value; label: string } {
  return { value, label: labelOf(value) };
}

export function Checkbox({ label, value, onChange, disabled }: FieldProps<boolean>) {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={value}
        disabled={disabled}
        onChange={({ currentTarget }) => {
          currentTarget.checked = value; // in case the change is refused
          onChange(!value);
        }}
      />
      {label}
    </label>
  );
}

interface ColorProps {
  label: string;
  /** "#rrggbb"; any alpha after that is passed over. */
  value: string;
  onChange(value: string, live: boolean): void;
}

export function ColorField({ label, value, onChange }: ColorProps) {
  return (
    <Field label={label}>
      <input
        type="color"
        class="input"
        aria-label={label}
        value={value.slice(0, 7)}
        onInput={(event) => onChange(event.currentTarget.value, true)}
        onChange={(event) => onChange(event.currentTarget.value, false)}
      />
    </Field>
  );
}
