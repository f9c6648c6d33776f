// pliant-editor.wasm, behind the interface of src/editor_api.

import { type DrawList, emptyDrawList, refill } from "../../../player/src/draw-list.ts";
import type { Heap } from "../../../player/src/exports.ts";
import { Memory } from "../../../player/src/memory.ts";

interface EditorExports extends Heap {
  pliant_editor_create(): number;
  pliant_editor_call(editor: number, request: number, data: number, size: number): number;
  pliant_editor_data(editor: number): number;
  pliant_editor_data_size(editor: number): number;
  pliant_editor_draw_list(list: number, editor: number, isGhost: boolean): void;
}

export interface Status {
  /** The same again whenever undo or redo leads back to it. */
  state: number;
  undo: string;
  redo: string;
  assets: number;
  atlas: number;
  /** Why the document can't be shown, or empty. */
  fault: string;
}

export interface Reply {
  answer?: unknown;
  error?: string;
  status: Status;
}

const NO_DATA = new Uint8Array();

/** The C++ library asks for a console and an environment, and the editor has no use for either. */
function idleImports(module: WebAssembly.Module): WebAssembly.Imports {
  const imports: Record<string, WebAssembly.ModuleImports> = {};
  for (const { module: space, name } of WebAssembly.Module.imports(module)) {
    imports[space] = { ...imports[space], [name]: () => 0 };
  }
  return imports;
}

export class EditorModule {
  readonly #api: EditorExports;
  readonly #memory: Memory;
  readonly #handle: number;

  static async load(wasm: BufferSource): Promise<EditorModule> {
    const module = await WebAssembly.compile(wasm);
    const { exports } = await WebAssembly.instantiate(module, idleImports(module));
    return new EditorModule(exports as unknown as EditorExports);
  }

  private constructor(api: EditorExports) {
    this.#api = api;
    this.#memory = new Memory(api);
    this.#handle = api.pliant_editor_create();
  }

  /** src/edit/call.cpp lists the calls. */
  call(call: string, name = "", request: object = {}, data: Uint8Array = NO_DATA): Reply {
    const memory = this.#memory;
    const reply = memory.lend(JSON.stringify({ call, name, arguments: request }), (text) =>
      memory.lend(data, (bytes) =>
        this.#api.pliant_editor_call(this.#handle, text, bytes, data.length),
      ),
    );
    return JSON.parse(memory.text(reply >>> 0));
  }

  /** A copy of what came with the last reply. */
  data(): ArrayBuffer {
    const start = this.#api.pliant_editor_data(this.#handle) >>> 0;
    return this.#memory.buffer.slice(
      start,
      start + this.#api.pliant_editor_data_size(this.#handle),
    );
  }

  /** Its arrays hold until the next call. */
  drawList(isGhost = false): DrawList {
    const list = emptyDrawList();
    this.#api.pliant_editor_draw_list(this.#memory.scratch, this.#handle, isGhost);
    refill(list, this.#memory);
    return list;
  }
}
