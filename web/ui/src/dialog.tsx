import { X } from "lucide-preact";
import { type ComponentChildren, render } from "preact";
import { Button, type Choice, IconButton } from "./buttons.tsx";

interface DialogProps {
  title: string;
  children: ComponentChildren;
  /** Buttons, along the bottom. */
  actions?: ComponentChildren;
  onClose(): void;
}

const showModal = (dialog: HTMLDialogElement | null) => dialog?.showModal();

/** Open for as long as it is rendered. */
export function Dialog({ title, children, actions, onClose }: DialogProps) {
  return (
    <dialog class="dialog" aria-label={title} ref={showModal} onClose={onClose}>
      <header>
        <h2>{title}</h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </header>
      {children}
      {actions && <footer>{actions}</footer>}
    </dialog>
  );
}

/** Shows a dialog until it calls `close`, and gives what that was called with. */
export function openDialog<Answer>(
  dialog: (close: (answer?: Answer) => void) => ComponentChildren,
): Promise<Answer | undefined> {
  const host = document.body.appendChild(document.createElement("div"));
  return new Promise((resolve) => {
    const close = (answer?: Answer) => {
      render(null, host);
      host.remove();
      resolve(answer);
    };
    render(dialog(close), host);
  });
}

/** The last choice is the one recommended. Undefined if the dialog is closed. */
export function choose<Value extends string>(
  title: string,
  body: ComponentChildren,
  choices: readonly Choice<Value>[],
): Promise<Value | undefined> {
  return openDialog<Value>((close) => (
    <Dialog
      title={title}
      onClose={() => close()}
      actions={choices.map(({ value, label }, index) => (
        <Button
          key={value}
          look={index === choices.length - 1 ? "primary" : undefined}
          onClick={() => close(value)}
        >
          {label}
        </Button>
      ))}
    >
      <div class="prose">{body}</div>
    </Dialog>
  ));
}
