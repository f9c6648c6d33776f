// The lists of expressions, outfits and props.

import { IconButton } from "@pliant/ui/buttons.tsx";
import { Section } from "@pliant/ui/layout.tsx";
import { Eye, EyeOff, Plus, Trash2 } from "lucide-preact";
import { editor } from "../../core/editor.ts";
import { addThing, removeThing, renameThing } from "../../core/selection.ts";
import { List } from "../../widgets/list.tsx";
import { addProp } from "./add-prop.tsx";
import { opened, openThing, shownOf, tryOn, type Wearable } from "./state.ts";

interface RackProps {
  kind: Wearable;
  title: string;
  empty: string;
}

function add(kind: Wearable): void {
  if (kind === "prop") {
    void addProp();
  } else {
    openThing(kind, addThing(kind, kind));
  }
}

function Rack({ kind, title, empty }: RackProps) {
  const things: readonly { id: string; group: string }[] = editor.character.value[`${kind}s`];
  const shown = shownOf(kind);
  const chosen = opened.value?.kind === kind ? opened.value.id : undefined;
  const actions = (
    <>
      <IconButton icon={Plus} label={`New ${kind}`} onClick={() => add(kind)} />
      <IconButton
        icon={Trash2}
        label={`Remove ${kind}`}
        disabled={!chosen}
        onClick={() => chosen && removeThing(kind, chosen)}
      />
    </>
  );
  const items = [...Map.groupBy(things, ({ group }) => group).values()]
    .flat()
    .map(({ id, group }) => ({
      id,
      extra: (
        <>
          <small>{group}</small>
          <IconButton
            icon={shown[id] ? Eye : EyeOff}
            label={`Try ${id}`}
            pressed={shown[id] === true}
            onClick={() => tryOn(kind, id, !shown[id])}
          />
        </>
      ),
    }));
  return (
    <Section title={title} actions={actions}>
      <List
        label={title}
        {...{ items, empty }}
        selected={chosen}
        onSelect={(id) => openThing(kind, id)}
        onRename={(id, to) => renameThing(kind, id, to)}
      />
    </Section>
  );
}

export function WardrobePanel() {
  return (
    <>
      <Rack kind="expression" title="Expressions" empty="A mood, made of controls and variants." />
      <Rack kind="outfit" title="Outfits" empty="Art that replaces or covers parts." />
      <Rack kind="prop" title="Props" empty="A picture or a character on a bone, or a skin." />
    </>
  );
}
