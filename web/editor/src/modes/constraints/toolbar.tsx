import { Button } from "@pliant/ui/buttons.tsx";
import { Divider } from "@pliant/ui/layout.tsx";
import { BookmarkPlus, Pin, RotateCcw, Vibrate } from "lucide-preact";
import {
  endTryOut,
  hasSprings,
  isTrying,
  keepAsPose,
  keepTargets,
  movedTargets,
  shake,
  triedPose,
} from "./try-out.ts";

export function Toolbar() {
  return (
    <>
      <Button look="quiet" icon={Vibrate} disabled={!hasSprings.value} onClick={shake}>
        Shake
      </Button>
      <Divider />
      <Button look="quiet" icon={RotateCcw} disabled={!isTrying.value} onClick={endTryOut}>
        Back to rest
      </Button>
      <Button
        look="quiet"
        icon={Pin}
        title="The targets that you moved rest where they are now"
        disabled={movedTargets.value.length === 0}
        onClick={keepTargets}
      >
        Keep targets
      </Button>
      <Button
        look="quiet"
        icon={BookmarkPlus}
        disabled={triedPose.value.length === 0}
        onClick={keepAsPose}
      >
        Keep as a pose
      </Button>
    </>
  );
}
