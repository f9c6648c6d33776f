// The open document, as signals to read and commands to send. All the work is done in src/edit.

import wasmAddress from "@modules/pliant-editor.wasm?url";
import type { DrawList } from "@pliant/player";
import { notify, reportError } from "@pliant/ui/notices.ts";
import { batch, computed, signal } from "@preact/signals";
import type { Operations, Path, Queries, RequestOf, ResultOf } from "./commands.ts";
import { EditorModule, type Status } from "./module.ts";
import type { Parcel } from "./parcel.ts";

export interface ApplyOptions {
  /** More follows in the same undo step, until an edit that is not live, or `commit()`. */
  live?: boolean;
  /** Takes back the live edits first, so that a drag can give its whole way each time. */
  restart?: boolean;
  /** For a brush: `character` is not read again until the commit. */
  quiet?: boolean;
  data?: Uint8Array;
}

/** For each move of a drag that gives its whole way. */
export const WHOLE_DRAG: ApplyOptions = { live: true, restart: true };

type Ask = <Name extends keyof Queries>(
  name: Name,
  request: RequestOf<Queries[Name]>,
) => ResultOf<Queries[Name]>;

class Editor {
  readonly #module: EditorModule;
  readonly #summaryRevision = signal(0);
  #label = "";

  /** Counts changes of the document, live ones too. */
  readonly revision = signal(0);
  /** Counts changes of the document or of its pose. */
  readonly frame = signal(0);
  /** Names the document's place in the history; undo and redo bring old ones back. */
  readonly state = signal(0);
  readonly undoLabel = signal("");
  readonly redoLabel = signal("");
  readonly assetRevision = signal(0);
  readonly atlasRevision = signal(0);
  /** Why the document can't be shown. Empty if it can. */
  readonly fault = signal("");

  readonly #summary = computed(() => {
    this.#summaryRevision.value;
    return this.peek("document", {});
  });
  /** For a scene, it is the scene staged: each item is a prop. */
  readonly character = computed(() => this.#summary.value.character);
  readonly scene = computed(() => this.#summary.value.scene);
  /** As they are posed now. */
  readonly bones = computed(() => (this.fault.value ? [] : this.look("bones", {})));

  constructor(module: EditorModule) {
    this.#module = module;
  }

  /** Starts a new history. */
  open(parcel: Parcel, sources: ReadonlyMap<string, Parcel> = new Map()): void {
    batch(() => {
      for (const [path, source] of sources) {
        this.#bring("set_source", path, source);
      }
      this.#bring("open", "", parcel);
    });
  }

  /** Puts another document in this one's place, as one undo step with any live edits. */
  replace(parcel: Parcel, label: string): void {
    batch(() => {
      this.#label = "";
      this.#bring("replace", "", parcel);
      this.#change("commit", label);
    });
  }

  /** Gives the character that a scene's `source` stands for. */
  setSource(path: string, parcel: Parcel): void {
    this.#bring("set_source", path, parcel);
  }

  parcel(): Parcel {
    const text = this.peek("parcel", { assets: true });
    const assets = new Uint8Array(this.data());
    return { kind: this.scene.peek() ? "scene" : "character", text, assets };
  }

  /**
   * Edits the document; `label` names the undo step. If the edit is refused, the user is told why,
   * any live edits before it are taken back, and the result is undefined.
   */
  apply<Name extends keyof Operations>(
    label: string,
    name: Name,
    request: RequestOf<Operations[Name]>,
    { live, restart, quiet, data }: ApplyOptions = {},
  ): ResultOf<Operations[Name]> | undefined {
    return batch(() => {
      try {
        if (restart) {
          this.#change("revert");
        }
        this.#label = label;
        const answer = this.#change("apply", name, request as object, data, quiet);
        const { result, notes } = answer as { result: ResultOf<Operations[Name]>; notes: string[] };
        for (const note of notes) {
          notify(note);
        }
        if (!live) {
          this.commit();
        }
        return result;
      } catch (error) {
        this.#label = "";
        this.#summaryRevision.value++;
        reportError(error);
        return undefined;
      }
    });
  }

  /** Whether there are live edits that are no undo step yet. */
  get isLive(): boolean {
    return this.#label !== "";
  }

  /** Ends the live edits, as one undo step. */
  commit(): void {
    this.#endLive("commit");
  }

  /** Takes back the live edits. */
  revert(): void {
    this.#endLive("revert");
  }

  undo(): void {
    this.commit();
    this.#change("undo");
  }

  redo(): void {
    this.commit();
    this.#change("redo");
  }

  /** Asks, and subscribes to nothing. Throws if the query is refused. */
  readonly peek: Ask = (name, request) => {
    const { answer, error } = this.#module.call("ask", name, request as object);
    if (error !== undefined) {
      throw new Error(error);
    }
    return answer as never;
  };

  /** Asks, and subscribes to the document. */
  readonly ask: Ask = (name, request) => {
    this.revision.value;
    return this.peek(name, request);
  };

  /** Asks, and subscribes to the pose too. */
  readonly look: Ask = (name, request) => {
    this.frame.value;
    return this.peek(name, request);
  };

  /** Sends a query that changes what the preview shows. */
  readonly direct: Ask = (name, request) => {
    const answer = this.peek(name, request);
    this.frame.value = this.frame.peek() + 1;
    return answer;
  };

  /** What came with the last answer. */
  data(): ArrayBuffer {
    return this.#module.data();
  }

  drawList(isGhost = false): DrawList {
    return this.#module.drawList(isGhost);
  }

  #endLive(call: "commit" | "revert"): void {
    const label = this.#label;
    if (label) {
      this.#label = "";
      this.#change(call, label);
    }
  }

  #bring(call: string, name: string, { kind, text, assets }: Parcel): void {
    this.#change(call, name, { kind, text }, assets);
  }

  #change(call: string, name = "", request = {}, data?: Uint8Array, quiet = false): unknown {
    const { answer, error, status } = this.#module.call(call, name, request, data);
    this.#publish(status, quiet);
    if (error !== undefined) {
      throw new Error(error);
    }
    return answer;
  }

  #publish(status: Status, quiet: boolean): void {
    batch(() => {
      this.state.value = status.state;
      this.undoLabel.value = status.undo;
      this.redoLabel.value = status.redo;
      this.assetRevision.value = status.assets;
      this.atlasRevision.value = status.atlas;
      this.fault.value = status.fault;
      this.revision.value = this.revision.peek() + 1;
      this.frame.value = this.frame.peek() + 1;
      if (!quiet) {
        this.#summaryRevision.value = this.#summaryRevision.peek() + 1;
      }
    });
  }
}

const response = await fetch(wasmAddress);
export const editor = new Editor(await EditorModule.load(await response.arrayBuffer()));

/** For fields: `const set = setter("Change spring", path)`, and then `onChange={set("damping")}`. */
export function setter(label: string, path: Path) {
  return (key: string) => (value: unknown, live?: boolean) => {
    editor.apply(label, "set", { path, values: { [key]: value } }, { live });
  };
}
