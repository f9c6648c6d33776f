import type { ComponentChildren } from "preact";

interface Parent {
  children?: ComponentChildren;
}

interface SectionProps extends Parent {
  title: string;
  /** Icon buttons, beside the title. */
  actions?: ComponentChildren;
  /** It takes the height that is left, and its content scrolls. */
  grows?: boolean;
}

export function Section({ title, actions, grows, children }: SectionProps) {
  return (
    <section class={`section ${grows ? "grows" : ""}`} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {actions}
      </header>
      <div class="body">{children}</div>
    </section>
  );
}

/** A section for what is seldom needed, closed at first. */
export function Folded({ title, children }: Parent & { title: string }) {
  return (
    <details class="section">
      <summary>{title}</summary>
      <div class="body">{children}</div>
    </details>
  );
}

/** Side by side, in equal shares. */
export function Row({ children }: Parent) {
  return <div class="row">{children}</div>;
}

/** A quiet explanation, or what stands in an empty panel. */
export function Help({ children }: Parent) {
  return <p class="help">{children}</p>;
}

export function Divider() {
  return <span class="divider" />;
}

export function Progress({ stage, fraction }: { stage: string; fraction?: number }) {
  return (
    <div class="progress">
      {stage}
      <progress aria-label={stage} {...(fraction !== undefined && { value: fraction })} />
    </div>
  );
}
