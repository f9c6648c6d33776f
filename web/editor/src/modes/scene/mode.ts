import { Images } from "lucide-preact";
import type { Point } from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import type { Mode } from "../../shell/mode.ts";
import { visibleBox } from "../../viewport/camera.ts";
import type { Painter } from "../../viewport/painter.ts";
import { type Placed, placingTool } from "../dress/placing.ts";
import {
  bringForward,
  chooseItem,
  chosenItem,
  duplicateItem,
  flipItem,
  removeItem,
  sendBack,
  upendItem,
} from "./items.ts";
import { ListPanel } from "./list-panel.tsx";
import { SettingsPanel } from "./settings-panel.tsx";
import { Toolbar } from "./toolbar.tsx";

function placed(): Placed | undefined {
  const id = chosenItem.value?.id;
  return id === undefined || chosenItem.value?.skin
    ? undefined
    : {
        frame: editor.look("prop_frame", { id }),
        move: (move, options) => editor.apply("Move item", "move_item", { id, move }, options),
      };
}

function pick(at: Point): boolean {
  chooseItem(editor.peek("pick", { at }).prop);
  return chosenItem.peek() !== undefined;
}

/** Items may reach beyond the canvas, where no render shows them. */
function shadeMargin(painter: Painter): void {
  const { x, y, width, height } = editor.character.value.canvas;
  const { left, top, right, bottom } = visibleBox();
  painter.inWorld((context) => {
    context.beginPath();
    context.rect(left, top, right - left, bottom - top);
    context.rect(x, y, width, height);
    context.fillStyle = `${getComputedStyle(context.canvas).getPropertyValue("--desk")}b0`;
    context.fill("evenodd");
  });
}

const tool = { ...placingTool(placed, pick), draw: shadeMargin };

function hint(): string {
  if (editor.fault.value) {
    return "Something that the scene names is gone. Choose another, or do without.";
  }
  if (chosenItem.value?.skin) {
    return `A skin has no place of its own. Move “${chosenItem.value.on}”, and it comes along.`;
  }
  if (chosenItem.value) {
    return "Drag it into place. Its corners scale it, and its knob turns it about its anchor.";
  }
  return editor.scene.value?.items.length
    ? "Click an item to place and dress it. Space plays the scene with its sound."
    : "Choose a background, and add characters and pictures.";
}

export const sceneMode: Mode = {
  title: "Scene",
  icon: Images,
  reveal: (_, id) => chooseItem(id),
  for: "scene",
  hint,
  tool: () => tool,
  shortcuts: [
    { keys: ["H"], does: "Flip left to right", run: flipItem },
    { keys: ["V"], does: "Flip upside down", run: upendItem },
    { keys: ["]"], does: "Bring forward", run: bringForward },
    { keys: ["["], does: "Send back", run: sendBack },
    { keys: ["Ctrl+D"], does: "Duplicate the item", run: duplicateItem },
    { keys: ["Delete", "Backspace"], does: "Remove the item", run: removeItem },
    { keys: ["Escape"], does: "Select nothing", run: () => chooseItem(undefined) },
    { keys: ["Shift+drag"], does: "Move straight, or turn in steps" },
  ],
  Left: ListPanel,
  Right: SettingsPanel,
  Toolbar,
};
