// The panel under the viewport: the selected layer's graph, or the open blend's pad.

import { IconButton } from "@pliant/ui/buttons.tsx";
import { Select } from "@pliant/ui/fields.tsx";
import { Divider, Help } from "@pliant/ui/layout.tsx";
import { signal } from "@preact/signals";
import { Pause, Play, RotateCcw } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Blend } from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import { playing, togglePlaying } from "../../core/playback.ts";
import { idsOf } from "../../core/selection.ts";
import { Drawer } from "../../widgets/drawer.tsx";
import { StateGraph } from "./graph.tsx";
import { BlendPad, livePlace } from "./pad.tsx";
import { blend, layer, pointIndex, restart, show } from "./state.ts";

const height = signal(Math.round(Math.min(innerHeight * 0.37, 400)));

/** A mark before each name keeps the state that plays nothing apart from no choice. */
function AddState() {
  const clips = idsOf(editor.character.value, "clip").map((name) => ({
    value: `=${name}`,
    label: name,
  }));
  const add = (value: string) =>
    show(
      "state",
      editor.apply("Add state", "add_state", { layer: layer.value?.id, clip: value.slice(1) }),
    );
  return (
    <Select
      label="Add a state"
      none="Add a state that plays…"
      value=""
      options={[...clips, { value: "=", label: "Nothing" }]}
      onChange={add}
    />
  );
}

function AddPoint({ to }: { to: Blend }) {
  const add = (clip: string) => {
    editor.apply("Add point", "add_blend_point", { blend: to.name, clip, at: livePlace(to) });
    pointIndex.value = to.points.length;
  };
  const clips = editor.character.value.clips.map(({ name }) => name);
  return (
    <Select
      label="Add a point"
      none="Add a clip at the cross…"
      value=""
      options={clips}
      onChange={add}
    />
  );
}

function Body() {
  if (blend.value) {
    return <BlendPad blend={blend.value} />;
  }
  return layer.value?.states.length ? (
    <StateGraph layer={layer.value} />
  ) : (
    <div class="graph-room">
      <Help>
        No states yet. Add one for each thing that the character does, such as standing and walking.
      </Help>
    </div>
  );
}

export function Board() {
  useEffect(() => {
    playing.value = !editor.fault.value;
  }, []);
  if (editor.fault.value) {
    return null;
  }
  return (
    <Drawer label={blend.value ? "Blend" : "States"} height={height}>
      <header class="board-bar">
        <IconButton
          icon={playing.value ? Pause : Play}
          label={playing.value ? "Pause (Space)" : "Play (Space)"}
          onClick={togglePlaying}
        />
        <IconButton icon={RotateCcw} label="Start again (Home)" onClick={restart} />
        <Divider />
        <h2>
          {blend.value ? `Clips of ${blend.value.name}` : `States of ${layer.value?.id ?? "base"}`}
        </h2>
        {blend.value ? <AddPoint to={blend.value} /> : <AddState />}
      </header>
      <Body />
    </Drawer>
  );
}
