import { Dialog } from "@pliant/ui/dialog.tsx";
import type { Shortcut } from "./mode.ts";
import { areKeysShown } from "./shortcuts.ts";
import { mode } from "./stage.ts";

function KeyList({ title, shortcuts }: { title: string; shortcuts: Shortcut[] }) {
  return (
    <section>
      <h3>{title}</h3>
      <dl>
        {shortcuts.map(({ keys, does }) => (
          <div key={does}>
            <dt>
              <kbd>{keys[0]}</kbd>
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export function KeysDialog({ common }: { common: Shortcut[] }) {
  const { title, shortcuts } = mode.value;
  if (!areKeysShown.value) {
    return null;
  }
  return (
    <Dialog title="Keys" onClose={() => (areKeysShown.value = false)}>
      <div class="key-lists">
        <KeyList title="Everywhere" shortcuts={common} />
        {shortcuts && <KeyList title={`In ${title}`} shortcuts={shortcuts} />}
      </div>
    </Dialog>
  );
}
