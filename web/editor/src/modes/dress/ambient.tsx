// The sounds that play for as long as a character or a scene is shown.

import { IconButton } from "@pliant/ui/buttons.tsx";
import { Checkbox, Select } from "@pliant/ui/fields.tsx";
import { Help, Row, Section } from "@pliant/ui/layout.tsx";
import { Plus, Volume2, X } from "lucide-preact";
import { Fragment } from "preact";
import { addSound } from "../../core/add-sound.ts";
import { editor, setter } from "../../core/editor.ts";
import { playSound, stopSounds } from "../../core/sounds.ts";
import { Slider } from "../../widgets/numbers.tsx";

function addAmbience(sound: string | undefined): void {
  if (sound) {
    editor.apply("Add ambient sound", "insert", { path: ["ambient"], item: { sound } });
  }
}

function listen(sound: string, volume: number): void {
  stopSounds();
  void playSound(sound, { volume });
}

export function AmbientSection() {
  const { sounds, ambient } = editor.scene.value ?? editor.character.value;
  const ids = sounds.map(({ id }) => id);
  const unused = ids.filter((id) => !ambient.some(({ sound }) => sound === id));
  const add = (
    <IconButton
      icon={Plus}
      label="Add a sound file"
      onClick={() => addSound(true).then(addAmbience)}
    />
  );
  return (
    <Section title="Ambient sound" actions={add}>
      {ambient.length === 0 && <Help>It plays for as long as this is shown.</Help>}
      {ambient.map(({ sound, volume, loop }, index) => {
        const set = setter("Change ambient sound", ["ambient", index]);
        const remove = () => editor.apply("Remove ambient sound", "remove_ambience", { index });
        return (
          <Fragment key={index}>
            <Row>
              <Select label="Sound" value={sound} options={ids} onChange={set("sound")} />
              <IconButton icon={Volume2} label="Listen" onClick={() => listen(sound, volume)} />
              <IconButton icon={X} label={`Remove ${sound}`} onClick={remove} />
            </Row>
            <Slider label="Volume" value={volume} min={0} max={1} onChange={set("volume")} />
            <Checkbox label="Loop" value={loop} onChange={set("loop")} />
          </Fragment>
        );
      })}
      {unused.length > 0 && (
        <Select
          label="Use a sound"
          value=""
          none="Use a sound that it has…"
          options={unused}
          onChange={addAmbience}
        />
      )}
    </Section>
  );
}
