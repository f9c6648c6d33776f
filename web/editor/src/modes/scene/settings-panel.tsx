// The selected item's settings, or else the scene's own.

import { Button, IconButton } from "@pliant/ui/buttons.tsx";
import { Checkbox, ColorField } from "@pliant/ui/fields.tsx";
import { Help, Row, Section } from "@pliant/ui/layout.tsx";
import { reportError } from "@pliant/ui/notices.ts";
import { ImagePlus, Maximize, Wrench, X } from "lucide-preact";
import { editor, setter } from "../../core/editor.ts";
import { project } from "../../files/project.ts";
import { PointField } from "../../widgets/fields.tsx";
import { NumberField } from "../../widgets/numbers.tsx";
import { AmbientSection } from "../dress/ambient.tsx";
import { ItemPanel } from "./item-panel.tsx";
import { chosenItem, scene } from "./items.ts";

const FIRST_COLOR = "#cfe3f5";

const setBackground = setter("Change background", ["background"]);

function coverCanvas(): void {
  editor.apply("Change background", "cover_canvas", {});
}

async function chooseBackground(): Promise<void> {
  const options = { title: "Choose a background", only: "picture" } as const;
  const source = await project.chooseSource(options).catch(reportError);
  if (source?.path) {
    setBackground("source")(source.path, true);
    if (editor.isLive) {
      coverCanvas();
    }
  }
}

function CanvasSection() {
  const { canvas } = scene.value;
  const set = setter("Resize canvas", ["canvas"]);
  const side = (label: string, key: "width" | "height") => (
    <NumberField
      label={label}
      unit="px"
      min={1}
      value={canvas[key]}
      onChange={(value, live) => set(key)(Math.round(value), live)}
    />
  );
  return (
    <Section title="Canvas">
      {side("Width", "width")}
      {side("Height", "height")}
    </Section>
  );
}

function BackgroundSection() {
  const { color, source, origin, scale } = scene.value.background;
  const isFilled = color.slice(7) !== "00";
  const clear = () => {
    const values = { source: null, origin: null, scale: null };
    editor.apply("Remove background", "set", { path: ["background"], values });
  };
  return (
    <Section title="Background">
      <Checkbox
        label="Fill with a colour"
        value={isFilled}
        onChange={(on) => setBackground("color")(on ? FIRST_COLOR : null)}
      />
      {isFilled && <ColorField label="Colour" value={color} onChange={setBackground("color")} />}
      <Row>
        <Button icon={ImagePlus} onClick={chooseBackground}>
          {source ? "Another picture…" : "Choose a picture…"}
        </Button>
        {source && <IconButton icon={X} label="Remove the picture" onClick={clear} />}
      </Row>
      {source && (
        <>
          <Help>From {source}</Help>
          <PointField label="Top left" value={origin} onChange={setBackground("origin")} />
          <NumberField
            label="Scale"
            value={scale}
            min={0.01}
            step={0.01}
            onChange={setBackground("scale")}
          />
          <Button icon={Maximize} onClick={coverCanvas}>
            Cover the canvas
          </Button>
        </>
      )}
    </Section>
  );
}

/** A character may have lost what an item names since the scene was made. */
function Mending() {
  const lines = editor.ask("stale_names", {});
  return (
    <Section title="The scene can't be shown">
      {(lines.length > 0 ? lines : [editor.fault.value]).map((line) => (
        <p key={line} class="warning">
          {line}
        </p>
      ))}
      {lines.length > 0 && (
        <Button
          look="primary"
          icon={Wrench}
          onClick={() => editor.apply("Mend scene", "mend_scene", {})}
        >
          Do without
        </Button>
      )}
    </Section>
  );
}

export function SettingsPanel() {
  const item = chosenItem.value;
  return (
    <>
      {editor.fault.value && <Mending />}
      {item ? (
        <ItemPanel item={item} />
      ) : (
        <>
          <CanvasSection />
          <BackgroundSection />
          <AmbientSection />
        </>
      )}
    </>
  );
}
