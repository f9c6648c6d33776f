import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";

interface Pressable {
  onClick(): void;
  disabled?: boolean;
  /** For one that is on or off. */
  pressed?: boolean;
}

interface ButtonProps extends Pressable {
  children: ComponentChildren;
  icon?: LucideIcon;
  /** Use "primary" for the one thing that a panel is for. */
  look?: "primary" | "quiet";
  title?: string;
}

export function Button({ children, icon: Icon, look, pressed, onClick, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      class={`button ${look ?? ""}`}
      aria-pressed={pressed}
      onClick={() => onClick()}
      {...rest}
    >
      {Icon && <Icon size={15} />}
      {children}
    </button>
  );
}

interface IconButtonProps extends Pressable {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ icon: Icon, label, pressed, disabled, onClick }: IconButtonProps) {
  return (
    <button
      type="button"
      class="button quiet icon"
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={(event) => {
        event.stopPropagation(); // it may sit in a row of a list
        onClick();
      }}
    >
      <Icon size={15} />
    </button>
  );
}

export interface Choice<Value extends string> {
  value: Value;
  label: string;
  icon?: LucideIcon;
  title?: string;
}

interface SegmentedProps<Value extends string> {
  label: string;
  value: Value;
  choices: readonly Choice<Value>[];
  onChange(value: Value): void;
}

/** A few buttons of which one is on, such as a mode's tools. */
export function Segmented<Value extends string>(props: SegmentedProps<Value>) {
  return (
    <fieldset class="segmented" aria-label={props.label}>
      {props.choices.map(({ value, label, icon, title }) => (
        <Button
          key={value}
          look="quiet"
          icon={icon}
          title={title}
          pressed={value === props.value}
          onClick={() => props.onChange(value)}
        >
          {label}
        </Button>
      ))}
    </fieldset>
  );
}
