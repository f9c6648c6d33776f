// The selected bone's settings, or the rest pose's while bones are being posed.

import { Button, IconButton } from "@pliant/ui/buttons.tsx";
import { SelectField, TextField, wordOption } from "@pliant/ui/fields.tsx";
import { Folded, Help, Section } from "@pliant/ui/layout.tsx";
import { FlipVertical2, Trash2 } from "lucide-preact";
import { type Bone, nameOf, WAYS_TO_INHERIT } from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import { NumberField, type NumberProps } from "../../widgets/numbers.tsx";
import {
  mirrorChosenBone,
  overwriteRest,
  removeChosenBone,
  renameBone,
  reparentBone,
  resetToRest,
} from "./actions.tsx";
import type { Shape } from "./commands.ts";
import { boneTool, childrenFollow, chosenBone, freePose } from "./state.ts";
import { parentOptions } from "./tree.ts";

interface ShapeFieldProps extends Omit<NumberProps, "value" | "onChange"> {
  bone: Bone;
  of: keyof Shape;
}

function ShapeField({ bone, of, ...rest }: ShapeFieldProps) {
  const reshape = (value: number, live: boolean) => {
    const request = { bone: bone.id, values: { [of]: value }, children: childrenFollow.peek() };
    editor.apply("Change bone", "reshape_bone", request, { live, restart: editor.isLive });
  };
  return <NumberField value={bone[of] ?? 0} onChange={reshape} {...rest} />;
}

function RestPose() {
  const isAtRest = freePose.value.length === 0;
  return (
    <>
      <Section title="Pose">
        <Help>Posing changes nothing until you overwrite the rest pose.</Help>
        <Button disabled={isAtRest} onClick={resetToRest}>
          Reset to rest
        </Button>
      </Section>
      <Section title="Keep it">
        <Help>The character stands like this from now on, and clips start from here.</Help>
        <Button look="primary" disabled={isAtRest} onClick={() => overwriteRest(false)}>
          Overwrite rest
        </Button>
      </Section>
      <Section title="Keep only its bones">
        <Help>The bones stay like this, and the picture goes back to how it was.</Help>
        <Button disabled={isAtRest} onClick={() => overwriteRest(true)}>
          Overwrite bones only
        </Button>
      </Section>
    </>
  );
}

export function BoneSettings() {
  const bone = chosenBone.value;
  if (boneTool.value === "pose") {
    return <RestPose />;
  }
  if (!bone) {
    return (
      <Section title="Bone">
        <Help>Select a bone to see its settings. Moving bones here never moves the picture.</Help>
      </Section>
    );
  }
  const remove = <IconButton icon={Trash2} label="Remove bone" onClick={removeChosenBone} />;
  return (
    <>
      <Section title="Bone" actions={remove}>
        <TextField
          label="Name"
          value={nameOf(bone)}
          onChange={(name) => renameBone(bone.id, name)}
        />
        <SelectField
          label="Parent"
          none="None (a root)"
          value={bone.parent}
          options={parentOptions(bone.id)}
          onChange={(parent) => reparentBone(bone.id, parent)}
        />
        <Button
          icon={FlipVertical2}
          title="Makes or moves its twin, with all that hangs on it (M)"
          onClick={mirrorChosenBone}
        >
          Mirror to the other side
        </Button>
      </Section>
      <Section title="In its parent">
        <ShapeField bone={bone} of="length" label="Length" unit="px" min={0} />
        <ShapeField bone={bone} of="rotation" label="Rotation" unit="°" />
        <ShapeField bone={bone} of="x" label="X" unit="px" />
        <ShapeField bone={bone} of="y" label="Y" unit="px" />
      </Section>
      <Folded title="Scale, shear and inheritance">
        <ShapeField bone={bone} of="scale_x" label="Scale X" step={0.01} />
        <ShapeField bone={bone} of="scale_y" label="Scale Y" step={0.01} />
        <ShapeField bone={bone} of="shear_x" label="Shear X" unit="°" />
        <ShapeField bone={bone} of="shear_y" label="Shear Y" unit="°" />
        <SelectField
          label="Inherits"
          value={bone.inherit}
          options={WAYS_TO_INHERIT.map(wordOption)}
          onChange={(inherit) =>
            editor.apply("Change bone", "set_inherit", { bone: bone.id, inherit })
          }
        />
      </Folded>
    </>
  );
}
