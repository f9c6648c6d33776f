// The WebAssembly module, whose exports are the functions of include/pliant/player.h.

export type Pointer = number;

/** A file: its address, or its bytes. */
export type FileSource = string | URL | BufferSource;

// A function that returns a struct in C takes a place for it as its first argument here.
interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): Pointer;
  free(block: Pointer): void;
  pliant_rig_load(file: Pointer, size: number, rig: Pointer, text: Pointer, room: number): number;
  pliant_rig_destroy(rig: Pointer): void;
  pliant_rig_canvas(result: Pointer, rig: Pointer): void;
  pliant_rig_page_count(rig: Pointer): number;
  pliant_rig_page(result: Pointer, rig: Pointer, page: number): void;
  pliant_rig_clip_count(rig: Pointer): number;
  pliant_rig_clip(result: Pointer, rig: Pointer, clip: number): void;
  pliant_rig_control_count(rig: Pointer): number;
  pliant_rig_control(result: Pointer, rig: Pointer, control: number): void;
  pliant_rig_bone_count(rig: Pointer): number;
  pliant_rig_bone_name(rig: Pointer, bone: number): Pointer;
  pliant_actor_create(rig: Pointer): Pointer;
  pliant_actor_destroy(actor: Pointer): void;
  pliant_actor_play(actor: Pointer, clip: number): void;
  pliant_actor_stop(actor: Pointer): void;
  pliant_actor_set_control(actor: Pointer, control: number, value: number): void;
  pliant_actor_release_control(actor: Pointer, control: number): void;
  pliant_actor_update(actor: Pointer, seconds: number): void;
  pliant_actor_advance(actor: Pointer, seconds: number): void;
  pliant_actor_draw_list(result: Pointer, actor: Pointer): void;
  pliant_actor_bounds(result: Pointer, actor: Pointer): void;
  pliant_actor_bone_world(result: Pointer, actor: Pointer, bone: number): void;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Every field of every struct in the C interface is this wide. */
export const FIELD_SIZE = 4;

/** Holds the largest struct, or a message. */
export const RESULT_SIZE = 512;

export const OUT_OF_MEMORY = "there is not enough memory for the character; close some tabs";

// All that the module asks of its host. It has no exceptions, so it exits if an allocation fails.
const IMPORTS = {
  env: { emscripten_notify_memory_growth() {} },
  wasi_snapshot_preview1: {
    proc_exit() {
      throw new Error(OUT_OF_MEMORY);
    },
  },
};

export async function readBytes(source: FileSource): Promise<Uint8Array<ArrayBuffer>> {
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  }
  if (source instanceof ArrayBuffer) {
    return new Uint8Array(source);
  }
  const response = await fetch(source);
  if (!response.ok) {
    throw new Error(`${source}: the server answered ${response.status}; check the address`);
  }
  return new Uint8Array(await response.arrayBuffer());
}

/** One instance of the module. Any number of rigs and players can share it. */
export class Core {
  readonly api: Exports;
  /** Where calls leave their structs, for `integer`, `float` and `box` to read. */
  readonly result: Pointer;
  #view: DataView;

  /** Loads pliant-player.wasm. */
  static async load(wasm: FileSource): Promise<Core> {
    const { instance } = await WebAssembly.instantiate(await readBytes(wasm), IMPORTS);
    return new Core(instance.exports as unknown as Exports);
  }

  private constructor(api: Exports) {
    api._initialize();
    this.api = api;
    this.result = api.malloc(RESULT_SIZE);
    this.#view = new DataView(this.buffer);
  }

  /** Views of it hold only until the next rig or actor is made, which may grow the memory. */
  get buffer(): ArrayBuffer {
    return this.api.memory.buffer;
  }

  integer(field: number): number {
    return this.#currentView().getUint32(this.result + field * FIELD_SIZE, true);
  }

  float(field: number): number {
    return this.#currentView().getFloat32(this.result + field * FIELD_SIZE, true);
  }

  box(): Box {
    return { left: this.float(0), top: this.float(1), right: this.float(2), bottom: this.float(3) };
  }

  text(start: Pointer): string {
    const bytes = new Uint8Array(this.buffer, start);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  #currentView(): DataView {
    if (this.#view.buffer !== this.buffer) {
      this.#view = new DataView(this.buffer);
    }
    return this.#view;
  }
}
