// What to give OBS.

import { Button } from "@pliant/ui/buttons.tsx";
import { download } from "@pliant/ui/download.ts";
import { Select } from "@pliant/ui/fields.tsx";
import { Help, Row, Section } from "@pliant/ui/layout.tsx";
import { reportError } from "@pliant/ui/notices.ts";
import { AppWindow, FileDown } from "lucide-preact";
import { hasRelay } from "../live/link.ts";
import { fetchLoader } from "../live/relay.ts";
import { change, info, isObsConnected, settings } from "../session/state.ts";
import { CopyButton } from "./copy-button.tsx";
import { Status } from "./status.tsx";

const SIZES = ["1920x1080", "1280x720", "2560x1440", "1080x1080", "720x720", "1080x1920"];

async function saveLoader(): Promise<void> {
  download(new Blob([await fetchLoader()]), `${info.peek()?.name} for OBS.html`);
}

function chooseSize(text: string): void {
  const [width = 0, height = 0] = text.split("x").map(Number);
  change({ size: { width, height } });
}

function SizeChoice() {
  const { width, height } = settings.value.size;
  const size = `${width}x${height}`;
  const options = [...new Set([...SIZES, size])].map((value) => ({
    value,
    label: `Width ${value.replace("x", ", height ")}`,
  }));
  return <Select label="Size" value={size} options={options} onChange={chooseSize} />;
}

/** A captured window has no transparency, so it gets a colour to key out. */
function openWindow(): void {
  const { background, size } = settings.peek();
  if (background.kind === "transparent") {
    change({ background: { ...background, kind: "color" } });
  }
  const features = `popup,noopener,width=${size.width},height=${size.height}`;
  open(`obs.html${location.search}`, "_blank", features);
}

function WindowCapture() {
  return (
    <Section title="OBS">
      <Help>
        Open the character in a window, and leave that uncovered. In OBS, add a Window Capture of
        it, with a Chroma Key filter.
      </Help>
      <SizeChoice />
      <Button icon={AppWindow} onClick={openWindow}>
        Open the window
      </Button>
      <Help>
        For true transparency and stream decks, download the Streaming package in the editor's
        Export.
      </Help>
    </Section>
  );
}

function BrowserSource() {
  const address = new URL("obs", location.href).href;
  return (
    <Section title="OBS">
      {isObsConnected.value && <Status tone="good">OBS is connected</Status>}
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
      <SizeChoice />
      <Help>
        If OBS may start before Pliant, give the source a loader as its Local file instead.
      </Help>
      <Button icon={FileDown} onClick={() => saveLoader().catch(reportError)}>
        Save the loader
      </Button>
    </Section>
  );
}

export const ObsPanel = hasRelay ? BrowserSource : WindowCapture;
