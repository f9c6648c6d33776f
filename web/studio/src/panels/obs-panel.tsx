// What to give OBS.

import { Button } from "@pliant/ui/buttons.tsx";
import { download } from "@pliant/ui/download.ts";
import { Select } from "@pliant/ui/fields.tsx";
import { Help, Row, Section } from "@pliant/ui/layout.tsx";
import { reportError } from "@pliant/ui/notices.ts";
import { FileDown } from "lucide-preact";
import { fetchLoader } from "../live/relay.ts";
import { change, info, settings } from "../session/state.ts";
import { CopyButton } from "./copy-button.tsx";

const SIZES = ["1920x1080", "1280x720", "2560x1440", "1080x1080", "720x720", "1080x1920"];

async function saveLoader(): Promise<void> {
  download(new Blob([await fetchLoader()]), `${info.peek()?.name} for OBS.html`);
}

function chooseSize(text: string): void {
  const [width = 0, height = 0] = text.split("x").map(Number);
  change({ size: { width, height } });
}

export function ObsPanel() {
  const address = new URL("obs", location.href).href;
  const { width, height } = settings.value.size;
  const size = `${width}x${height}`;
  const options = [...new Set([...SIZES, size])].map((value) => ({
    value,
    label: `Width ${value.replace("x", ", height ")}`,
  }));
  return (
    <Section title="OBS">
      <Help>Add a Browser source with this address and size.</Help>
      <Row>
        <input
          class="input"
          aria-label="Address for OBS"
          readOnly
          value={address}
          onFocus={(event) => event.currentTarget.select()}
        />
        <CopyButton label="Copy the address" text={address} />
      </Row>
      <Select label="Size" value={size} options={options} onChange={chooseSize} />
      <Help>
        If OBS may start before Pliant, give the source a loader as its Local file instead.
      </Help>
      <Button icon={FileDown} onClick={() => saveLoader().catch(reportError)}>
        Save the loader
      </Button>
    </Section>
  );
}
