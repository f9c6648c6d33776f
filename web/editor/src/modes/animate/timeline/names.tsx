// The names of the timeline's rows.

import { IconButton } from "@pliant/ui/buttons.tsx";
import {
  AudioLines,
  Bone,
  ChevronDown,
  ChevronRight,
  Eye,
  EyeOff,
  Flag,
  Funnel,
  Image,
  Link,
  ListVideo,
  type LucideIcon,
  PersonStanding,
  Shirt,
  SlidersHorizontal,
  Spline,
  Sword,
} from "lucide-preact";
import { createRef } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { setter } from "../../../core/editor.ts";
import { formatNumber } from "../../../widgets/numbers.tsx";
import { choose, NOTHING } from "../chosen.ts";
import { backToKeys, clip, clipPath, openedSteps, openSteps, showsCurves } from "../state.ts";
import { type SubjectKind, showSubject, subject } from "../subjects.ts";
import { ROW_HEIGHT, RULER_HEIGHT, scrollTop } from "./axis.ts";
import { curveColor } from "./curves.ts";
import {
  groupId,
  isolated,
  isRowSelected,
  type Row,
  rows,
  setGroupOpen,
  showsOnlySubject,
} from "./rows.ts";

const ICONS: Record<SubjectKind, LucideIcon> = {
  bone: Bone,
  part: Image,
  control: SlidersHorizontal,
  deform: Spline,
  constraint: Link,
  outfit: Shirt,
  prop: Sword,
  character: PersonStanding,
};

const scroller = createRef<HTMLDivElement>();

export function scrollRows(pixels: number): void {
  scroller.current?.scrollBy(0, pixels);
}

function pickRow(row: Row): void {
  backToKeys();
  choose(NOTHING);
  isolated.value = row.kind === "track" ? row.id : "";
  if (row.kind === "sequence") {
    openSteps(row.index);
  } else if ("subject" in row) {
    showSubject(row.subject);
  }
}

function SequenceEnd({ index }: { index: number }) {
  const { muted = false, weight = 1 } = clip.value?.sequences[index] ?? {};
  const mute = setter("Mute sequence", clipPath("sequences", index))("muted");
  return (
    <>
      {weight !== 1 && <small>× {formatNumber(weight)}</small>}
      <IconButton
        icon={muted ? EyeOff : Eye}
        label={muted ? "Unmute" : "Mute"}
        onClick={() => mute(!muted)}
      />
    </>
  );
}

function RowStart({ row }: { row: Row }) {
  if (row.kind === "track") {
    const color = showsCurves.value && row.tracks[0] ? curveColor(row.tracks[0]) : undefined;
    return <span class="swatch" style={{ background: color ?? "none" }} />;
  }
  if (row.kind !== "group") {
    const Icon = row.kind === "sequence" ? ListVideo : row.sound ? AudioLines : Flag;
    return <Icon size={13} class="alone" />;
  }
  const Icon = ICONS[row.subject.kind];
  return (
    <>
      <IconButton
        icon={row.isOpen ? ChevronDown : ChevronRight}
        label={`${row.isOpen ? "Fold" : "Unfold"} ${row.label}`}
        onClick={() => setGroupOpen(row.id, !row.isOpen)}
      />
      <Icon size={13} />
    </>
  );
}

function RowName({ row }: { row: Row }) {
  const isRemoved = "subject" in row && row.isRemoved;
  const isSelected =
    row.kind === "sequence" ? openedSteps.value?.sequence === row.index : isRowSelected(row);
  return (
    <div
      role="option"
      tabIndex={0}
      aria-label={row.label}
      aria-selected={isSelected}
      class={`${row.kind} ${isRemoved ? "removed" : ""}`}
      title={isRemoved ? "This bone was removed. Its keys are kept, and do nothing." : row.label}
      onClick={() => pickRow(row)}
      onDblClick={({ target }) => (target as Element).closest("button") || choose(row.marks)}
      onKeyDown={(event) =>
        event.key === "Enter" && event.target === event.currentTarget && pickRow(row)
      }
    >
      <RowStart row={row} />
      <span class="name">{row.label}</span>
      {isRemoved && row.kind === "group" && <small>removed</small>}
      {row.kind === "sequence" && <SequenceEnd index={row.index} />}
    </div>
  );
}

export function Names() {
  const shown = groupId(subject.value);
  const isThere = rows.value.some(({ id }) => id === shown);
  const isOpen = rows.value.some((row) => row.id === shown && row.kind === "group" && row.isOpen);
  const hasCurves = showsCurves.value;
  useLayoutEffect(() => {
    scrollTop.value = 0;
  }, []);
  useLayoutEffect(() => {
    if (isThere && hasCurves) {
      setGroupOpen(shown, true);
    }
  }, [shown, isThere, hasCurves]);
  useLayoutEffect(() => {
    const row = scroller.current?.querySelector(".group[aria-selected=true]");
    row?.scrollIntoView({ block: hasCurves ? "start" : "nearest" });
  }, [shown, isThere, hasCurves, isOpen]);
  return (
    <div class="names" style={{ "--row": `${ROW_HEIGHT}px`, "--ruler": `${RULER_HEIGHT}px` }}>
      <header>
        <span class="name">{clip.value?.name}</span>
        <IconButton
          icon={Funnel}
          label="List only the selected thing"
          pressed={showsOnlySubject.value}
          onClick={() => (showsOnlySubject.value = !showsOnlySubject.value)}
        />
      </header>
      <p>{hasCurves ? "Choose a thing, or one curve" : "All keys"}</p>
      <div
        role="listbox"
        aria-label="Rows"
        ref={scroller}
        onScroll={(event) => (scrollTop.value = event.currentTarget.scrollTop)}
      >
        {rows.value.map((row) => (
          <RowName key={row.id} row={row} />
        ))}
      </div>
    </div>
  );
}
