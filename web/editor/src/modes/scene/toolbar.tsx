import { Button, IconButton } from "@pliant/ui/buttons.tsx";
import { Divider } from "@pliant/ui/layout.tsx";
import {
  BringToFront,
  Copy,
  FlipHorizontal2,
  FlipVertical2,
  Plus,
  SendToBack,
} from "lucide-preact";
import {
  addItem,
  bringForward,
  chosenItem,
  duplicateItem,
  flipItem,
  sendBack,
  upendItem,
} from "./items.ts";

const ACTIONS = [
  { icon: FlipVertical2, label: "Flip left to right (H)", onClick: flipItem },
  { icon: FlipHorizontal2, label: "Flip upside down (V)", onClick: upendItem },
  { icon: BringToFront, label: "Bring forward (])", onClick: bringForward },
  { icon: SendToBack, label: "Send back ([)", onClick: sendBack },
  { icon: Copy, label: "Duplicate (Ctrl+D)", onClick: duplicateItem },
];

export function Toolbar() {
  return (
    <>
      <Button look="quiet" icon={Plus} onClick={addItem}>
        Add item
      </Button>
      <Divider />
      {ACTIONS.map((action) => (
        <IconButton key={action.label} disabled={!chosenItem.value} {...action} />
      ))}
    </>
  );
}
