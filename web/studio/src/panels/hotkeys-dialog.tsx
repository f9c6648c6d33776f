import { Button } from "@pliant/ui/buttons.tsx";
import { Dialog, openDialog } from "@pliant/ui/dialog.tsx";
import { labelOf } from "@pliant/ui/labels.ts";
import { Help } from "@pliant/ui/layout.tsx";
import { useState } from "preact/hooks";
import { hasRelay } from "../live/link.ts";
import { assignHotkey, type Hotkey, hotkeys, keyLabel } from "../session/hotkeys.ts";
import { info } from "../session/state.ts";
import { CopyButton } from "./copy-button.tsx";

/** Keys that work the page itself. */
const RESERVED = /^(Tab|Enter|Space|Shift|Control|Alt|Meta|Arrow|$)/;

const DECK_ADVICE =
  "While a game has it, use a stream deck or a hotkey tool: " +
  "copy an address, and have that request it.";

function HotkeyRow({ hotkey }: { hotkey: Hotkey }) {
  const [isWaiting, setWaiting] = useState(false);
  const { kind, name, code } = hotkey;
  const route = `api/${kind}/${encodeURIComponent(name)}`;
  const take = (event: KeyboardEvent) => {
    if (isWaiting && !RESERVED.test(event.code)) {
      event.preventDefault();
      setWaiting(false);
      if (event.code !== "Escape") {
        const clears = event.code === "Backspace" || event.code === "Delete";
        assignHotkey({ kind, name, code: clears ? "" : event.code });
      }
    }
  };
  return (
    <tr onKeyDown={take} onFocusOut={() => setWaiting(false)}>
      <th scope="row">{labelOf(name)}</th>
      <td>
        <Button title={`The key for ${name}`} pressed={isWaiting} onClick={() => setWaiting(true)}>
          {isWaiting ? "Press a key" : keyLabel(code) || "None"}
        </Button>
      </td>
      {hasRelay && (
        <>
          <td>
            <code>/{route}</code>
          </td>
          <td>
            <CopyButton
              label={`Copy the address of ${name}`}
              text={new URL(`${route}?key=${info.value?.key}`, location.href).href}
            />
          </td>
        </>
      )}
    </tr>
  );
}

function HotkeysDialog({ onClose }: { onClose(): void }) {
  return (
    <Dialog title={hasRelay ? "Hotkeys and stream decks" : "Hotkeys"} onClose={onClose}>
      <div class="prose">
        <Help>
          Keys work while this page has the focus. {hasRelay && DECK_ADVICE} Backspace takes a key
          away.
        </Help>
      </div>
      <div class="hotkeys">
        <table>
          <tbody>
            {hotkeys.value.map((hotkey) => (
              <HotkeyRow key={`${hotkey.kind}/${hotkey.name}`} hotkey={hotkey} />
            ))}
          </tbody>
        </table>
      </div>
    </Dialog>
  );
}

export function showHotkeys(): void {
  void openDialog((close) => <HotkeysDialog onClose={() => close()} />);
}
