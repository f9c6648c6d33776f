// A list or a tree of named things.

import { LineInput } from "@pliant/ui/fields.tsx";
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

export interface Item {
  id: string;
  /** By default, the id. */
  label?: string;
  depth?: number;
  icon?: LucideIcon;
  faint?: boolean;
  /** At the row's end: a count, or icon buttons. */
  extra?: ComponentChildren;
}

interface ListProps {
  label: string;
  items: readonly Item[];
  selected: string | undefined;
  onSelect(id: string): void;
  /** After a double click, or F2. */
  onRename?(id: string, name: string): void;
  /** One row was dragged onto another. */
  onDrop?(id: string, onto: string): void;
  /** What to say if there are no items. */
  empty?: string;
}

export function List({ label, items, selected, onSelect, onRename, onDrop, empty }: ListProps) {
  const list = useRef<HTMLDivElement>(null);
  const [renamed, setRenamed] = useState<string>();
  const [dragged, setDragged] = useState<string>();
  const [target, setTarget] = useState<string>();
  useEffect(() => {
    list.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }, [selected]);

  if (items.length === 0) {
    return <p class="help">{empty}</p>;
  }
  const dragging = (id: string) => ({
    draggable: renamed !== id,
    onDragStart: () => setDragged(id),
    onDragEnd: () => {
      setDragged(undefined);
      setTarget(undefined);
    },
    onDragOver: (event: DragEvent) => {
      if (dragged !== undefined && dragged !== id) {
        event.preventDefault();
        setTarget(id);
      }
    },
    onDrop: () => dragged !== undefined && onDrop?.(dragged, id),
  });
  const onKey = (event: KeyboardEvent, id: string) => {
    if (event.target === event.currentTarget && event.key === "Enter") {
      event.preventDefault();
      onSelect(id);
    } else if (event.key === "F2") {
      setRenamed(id);
    }
  };
  return (
    <div class="list" role="listbox" aria-label={label} ref={list}>
      {items.map(({ id, label: name = id, depth = 0, icon: Icon, faint, extra }) => (
        <div
          key={id}
          role="option"
          tabIndex={0}
          aria-label={name}
          aria-selected={id === selected}
          class={`${faint ? "faint" : ""} ${id === target ? "target" : ""}`}
          style={{ "--depth": depth }}
          onClick={() => onSelect(id)}
          onDblClick={(event) => (event.target as Element).closest("button") || setRenamed(id)}
          onKeyDown={(event) => onKey(event, id)}
          {...(onDrop && dragging(id))}
        >
          {Icon && <Icon size={14} />}
          {onRename && renamed === id ? (
            <LineInput
              label="New name"
              value={name}
              onChange={(text) => onRename(id, text)}
              onDone={() => setRenamed(undefined)}
            />
          ) : (
            <span class="name" title={name}>
              {name}
            </span>
          )}
          {extra}
        </div>
      ))}
    </div>
  );
}
