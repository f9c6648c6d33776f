// The left panel: the landmarks, or the parts to paint.

import { Section } from "@pliant/ui/layout.tsx";
import { frame } from "../../viewport/camera.ts";
import { List } from "../../widgets/list.tsx";
import { brushPart } from "./mask-tool.ts";
import { PART_COLORS } from "./masks.ts";
import {
  FEATURES,
  isDoubtful,
  isDrawingAnew,
  type Plan,
  plan,
  pointsOf,
  step,
  subject,
  subjectsOf,
  titleOf,
} from "./plan.ts";

/** As in src/rigger/plan.hpp. */
const DOUBTFUL_CONFIDENCE = 0.5;

const DOUBT = <small class="doubt">doubtful</small>;

export function frameFace({ landmarks }: Plan): void {
  const { head_top: top, chin } = landmarks;
  if (top && chin) {
    const half = 0.55 * Math.hypot(chin[0] - top[0], chin[1] - top[1]);
    const [x, y] = [(top[0] + chin[0]) / 2, 0.4 * top[1] + 0.6 * chin[1]];
    frame({ left: x - half, top: y - half, right: x + half, bottom: y + half });
  }
}

function Landmarks({ shown }: { shown: Plan }) {
  const items = subjectsOf(shown).map((id) => {
    const faint = pointsOf(shown, id).length === 0;
    const extra = faint ? <small>not found</small> : isDoubtful(shown, id) && DOUBT;
    return { id, label: titleOf(id), faint, extra };
  });
  const choose = (id: string) => {
    subject.value = id;
    isDrawingAnew.value = false;
    if (FEATURES.includes(id)) {
      frameFace(shown);
    }
  };
  return (
    <Section title="Landmarks" grows>
      <List label="Landmarks" items={items} selected={subject.value} onSelect={choose} />
    </Section>
  );
}

function Masks({ shown }: { shown: Plan }) {
  const items = Object.entries(PART_COLORS).map(([id, background]) => ({
    id,
    label: titleOf(id),
    extra: (
      <>
        {(shown.parts?.confidence[id] ?? 1) < DOUBTFUL_CONFIDENCE && DOUBT}
        <span class="swatch" style={{ background }} />
      </>
    ),
  }));
  const choose = (id: string) => {
    brushPart.value = id;
  };
  return (
    <Section title="Paint as" grows>
      <List label="Masks" items={items} selected={brushPart.value} onSelect={choose} />
    </Section>
  );
}

export function PlanLists() {
  const shown = plan.value;
  if (!shown) {
    return null;
  }
  return step.value === "landmarks" ? <Landmarks shown={shown} /> : <Masks shown={shown} />;
}
