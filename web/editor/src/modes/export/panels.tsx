import "./export.css";
import { Button, IconButton } from "@pliant/ui/buttons.tsx";
import { Checkbox, SelectField, TextField } from "@pliant/ui/fields.tsx";
import { Help, Progress, Section } from "@pliant/ui/layout.tsx";
import { Download, Pause, Play } from "lucide-preact";
import { editor } from "../../core/editor.ts";
import { playing, seek, time, togglePlaying } from "../../core/playback.ts";
import { select } from "../../core/selection.ts";
import { store } from "../../files/state.ts";
import { site } from "../../site-facts.ts";
import { List } from "../../widgets/list.tsx";
import { NumberField, Slider } from "../../widgets/numbers.tsx";
import { BackgroundFields } from "./background.tsx";
import {
  change,
  clip,
  type Finished,
  finished,
  form,
  running,
  settings,
  startExport,
} from "./exporting.ts";
import { FORMS, type FormName, isAnimated, isDrawn, isVideo, needsProgram } from "./forms.ts";
import { isBaking, isKept, setKept } from "./kept-file.ts";

/** A GIF counts in hundredths of a second, and browsers slow down a delay of under two. */
const MOST_GIF_FPS = 50;
const MOST_FPS = 120;

const sizeOption = (size: string) => ({ value: size, label: size.replace("x", " × ") });
const SIZES = ["512x512", "1080x1080", "1280x720", "1920x1080", "1080x1920"].map(sizeOption);
const SCREENS = ["1280x720", "1920x1080", "2560x1440", "3840x2160"].map(sizeOption);

export function FormList() {
  const items = Object.entries(FORMS)
    .filter(([id]) => store.render || !needsProgram(id as FormName))
    .map(([id, { title, icon }]) => ({ id, label: title, icon }));
  const choose = (id: string) => {
    form.value = id as FormName;
  };
  return (
    <Section title="Export as" grows>
      <List label="Export as" items={items} selected={form.value} onSelect={choose} />
    </Section>
  );
}

function ClipFields() {
  const isStill = form.value === "png";
  const isSheet = form.value === "sheet";
  const names = editor.character.value.clips.map(({ name }) => name);
  const choose = (name: string) => {
    change(isSheet ? { hasAllClips: name === "" } : { isAtRest: name === "" });
    if (name !== "") {
      select("clip", name);
    }
    seek(0);
  };
  if (names.length === 0) {
    return isStill ? null : <Help>There is no clip, so this will be a still.</Help>;
  }
  const shown = clip.value;
  return (
    <>
      <SelectField
        label="Clip"
        value={shown?.name ?? ""}
        options={names}
        none={isStill ? "Rest pose" : isSheet ? "All clips" : undefined}
        onChange={choose}
      />
      {isStill && shown && (
        <Slider
          label="Time"
          unit="s"
          min={0}
          max={shown.duration}
          step={0.01}
          value={time.value}
          onChange={seek}
        />
      )}
    </>
  );
}

function PictureFields() {
  const { size, scale, fps, alive, isGrid } = settings.value;
  const moves = isAnimated(form.value) && editor.character.value.clips.length > 0;
  return (
    <>
      <ClipFields />
      <SelectField
        label="Size"
        value={size}
        options={SIZES}
        none="Fit the character"
        onChange={(value) => change({ size: value })}
      />
      {size === "" && (
        <NumberField
          label="Scale"
          unit="%"
          min={1}
          max={800}
          value={100 * scale}
          onChange={(percent) => change({ scale: percent / 100 })}
        />
      )}
      <BackgroundFields form={form.value} />
      {moves && (
        <NumberField
          label="Frame rate"
          unit="fps"
          min={1}
          max={form.value === "gif" ? MOST_GIF_FPS : MOST_FPS}
          value={fps}
          onChange={(value) => change({ fps: value })}
        />
      )}
      {moves && (
        <Checkbox
          label="Blink, breathe and sway"
          value={alive}
          onChange={(value) => change({ alive: value })}
        />
      )}
      {form.value === "sheet" && (
        <Checkbox
          label="Equal cells in a grid"
          value={isGrid}
          onChange={(value) => change({ isGrid: value })}
        />
      )}
    </>
  );
}

function GodotFields() {
  return (
    <SelectField
      label="Version"
      value={settings.value.godotVersion === 3 ? "Godot 3" : "Godot 4"}
      options={["Godot 4", "Godot 3"]}
      onChange={(name) => change({ godotVersion: name === "Godot 3" ? 3 : 4 })}
    />
  );
}

function RenpyFields() {
  const { screen, hasGame } = settings.value;
  return (
    <>
      <SelectField
        label="For"
        value={hasGame ? "A game of mine" : "A new game"}
        options={["A new game", "A game of mine"]}
        onChange={(choice) => change({ hasGame: choice === "A game of mine" })}
      />
      <SelectField
        label="Screen"
        value={screen}
        options={SCREENS}
        onChange={(value) => change({ screen: value })}
      />
      <Help>
        {hasGame
          ? "Unpack the zip, and copy all that is in its folder “game” into your game's."
          : "Unpack the zip into Ren'Py's projects folder, and launch it from there."}
      </Help>
    </>
  );
}

function Action() {
  const job = running.value;
  return job ? (
    <>
      <Progress stage={job.stage} fraction={job.fraction} />
      <Button onClick={job.cancel}>Cancel</Button>
    </>
  ) : (
    <Button look="primary" icon={Download} onClick={startExport}>
      Download
    </Button>
  );
}

function KeptFile() {
  return (
    <Section title="In the folder">
      <Checkbox
        label="Keep a baked file up to date"
        value={isKept.value}
        disabled={isBaking.value}
        onChange={setKept}
      />
      <Help>Each save then bakes it anew, so a game that loads it has your last changes.</Help>
    </Section>
  );
}

function RenderServer() {
  const { server, token } = settings.value;
  return (
    <Section title="Made on">
      <TextField
        label="Server"
        placeholder="This computer"
        value={server}
        onChange={(value) => change({ server: value })}
      />
      {server === "" ? (
        <Help>Or give the address of a render server, and the character is sent there.</Help>
      ) : (
        <TextField
          label="Token"
          placeholder="If it needs one"
          isSecret
          value={token}
          onChange={(value) => change({ token: value })}
        />
      )}
    </Section>
  );
}

function sizeText(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

function Result({ form: kind, name, size, address, notes }: Finished) {
  return (
    <Section title="Last download">
      {FORMS[kind].mediaType.startsWith("image/") && (
        <img class="export-picture" src={address} alt={name} />
      )}
      {isVideo(kind) && <video class="export-picture" src={address} autoplay muted loop controls />}
      <p class="export-file">
        <a href={address} download={name}>
          {name}
        </a>
        <span class="help">{sizeText(size)}</span>
      </p>
      {notes.length > 0 && (
        <ul class="export-notes help" aria-label="Notes">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
    </Section>
  );
}

export function FormPanel() {
  const { title, purpose } = FORMS[form.value];
  const playButton = clip.value && (
    <IconButton
      icon={playing.value ? Pause : Play}
      label={playing.value ? "Pause" : "Play"}
      onClick={togglePlaying}
    />
  );
  return (
    <>
      <Section title={title} actions={playButton}>
        <Help>{purpose}</Help>
        {isDrawn(form.value) && <PictureFields />}
        {form.value === "godot" && <GodotFields />}
        {form.value === "renpy" && <RenpyFields />}
        <Action />
      </Section>
      {form.value === "baked" && site.host !== "files" && <KeptFile />}
      {isDrawn(form.value) && store.render && <RenderServer />}
      {finished.value?.form === form.value && <Result {...finished.value} />}
    </>
  );
}
