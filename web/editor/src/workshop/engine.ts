// Runs jobs in the wasm module, one after another. It blocks, so a page keeps it in a Worker.

import type { Parcel } from "../core/parcel.ts";
import { oneAtATime } from "../core/turns.ts";
import { Disk, type FileSystem } from "./disk.ts";
import { Host, Lazy, type Piece, type Services, textIn } from "./host.ts";
import type { Changes, Files, JobName, JobOptions, JobRequest, JobResult } from "./jobs.ts";
import { pack, unpack } from "./message.ts";
import { gifServices } from "./services/gif.ts";
import { networkServices } from "./services/network.ts";
import { Pictures } from "./services/pictures.ts";
import { unpackingServices } from "./services/unpacking.ts";
import {
  compileFile,
  type Factory,
  fetchFile,
  importFile,
  type Site,
  type SiteFile,
  startModule,
} from "./site.ts";
import { unzipped, zipped } from "./zips.ts";

interface Module {
  FS: FileSystem;
  _pliant_run_job(): void;
}

type OnProgress = NonNullable<JobOptions["onProgress"]>;

/** A failure that the job itself reported, after which the module is as good as new. */
export class JobError extends Error {}

/** Adds to the module's result what JSON can't say. */
function finish(name: JobName, request: object, result: object, changes: Changes): unknown {
  if (name === "open") {
    return { ...result, sources: new Map((result as { sources: [string, Parcel][] }).sources) };
  }
  if (name === "export" && !("file" in result)) {
    const folder = (request as JobRequest<"export">).name || "character";
    const { notes, programs } = result as { notes: string[]; programs?: string[] };
    return { notes, file: zipped(changes.written, folder, programs) };
  }
  return name === "save" || name === "rig" ? { ...result, changes } : result;
}

/** What an export brings along of Pliant itself, where src/workshop/bundles.hpp wants it. */
async function kitFor(site: Site, { to }: { to?: string }): Promise<Files | undefined> {
  if (to !== "renpy" && to !== "package") {
    return undefined;
  }
  const files = unzipped(await fetchFile(site, `kits/${to}.zip`));
  return new Map([...files].map(([path, bytes]) => [`kit/${path}`, bytes]));
}

/** Those that are `foreseen` are loaded first, so that the job need not start again. */
async function siteServices(site: Site, foreseen: SiteFile[]): Promise<Services> {
  const files = new Map<SiteFile, Lazy<Piece>>();
  const fileOf = (name: SiteFile) => {
    const file = files.get(name) ?? new Lazy(() => fetchFile(site, name));
    files.set(name, file);
    return file;
  };
  await Promise.all(foreseen.map((name) => fileOf(name).start()));
  return { siteFile: (name) => [fileOf(textIn(name) as SiteFile).get()] };
}

export class Engine {
  readonly #site: Site;
  readonly #host: Host;
  readonly #module: Module;
  readonly #pictures: Pictures;
  readonly #inTurn = oneAtATime();

  static async start(site: Site): Promise<Engine> {
    const host = new Host();
    const [factory, wasm, pictures] = await Promise.all([
      importFile<Factory<Module>>(site, "pliant-workshop.js"),
      compileFile(site, "pliant-workshop.wasm"),
      Pictures.start(site),
    ]);
    return new Engine(site, host, await startModule(factory, wasm, { host }), pictures);
  }

  private constructor(site: Site, host: Host, module: Module, pictures: Pictures) {
    this.#site = site;
    this.#host = host;
    this.#module = module;
    this.#pictures = pictures;
  }

  run<Name extends JobName>(
    name: Name,
    request: JobRequest<Name>,
    onProgress: OnProgress = () => {},
  ): Promise<JobResult<Name>> {
    const result = this.#inTurn(() => this.#perform(name, request, onProgress));
    return result as Promise<JobResult<Name>>;
  }

  async #perform(name: JobName, request: object, onProgress: OnProgress): Promise<unknown> {
    const { files: given, ...fields } = request as { files?: Files };
    const files = (await kitFor(this.#site, fields)) ?? given ?? new Map();
    const outcome: { result?: object; failure?: string } = {};
    // A job that starts again must not seem to go back.
    let furthest = 0;
    const report: OnProgress = (stage, fraction) => {
      if (fraction >= furthest) {
        furthest = fraction;
        onProgress(stage, fraction);
      }
    };
    const telling = (take: (...pieces: Piece[]) => void) => {
      return (...pieces: Piece[]) => {
        take(...pieces);
        return [];
      };
    };
    this.#host.services = {
      ...this.#pictures.services(),
      ...unpackingServices,
      ...gifServices,
      ...(await siteServices(this.#site, name === "rig" ? ["planner.onnx"] : [])),
      ...networkServices(this.#site, report),
      request: () => pack({ ...fields, job: name }),
      progress: telling((stage, fraction) => {
        report(textIn(stage), new Float32Array(fraction.slice().buffer)[0] ?? 0);
      }),
      succeed: telling((...pieces) => {
        outcome.result = unpack(pieces) as object;
      }),
      fail: telling((line) => {
        outcome.failure = textIn(line);
      }),
    };
    try {
      const changes = await this.#runUntilReady(files, () => delete outcome.result);
      if (!outcome.result) {
        throw new JobError(outcome.failure);
      }
      return finish(name, request, outcome.result, changes);
    } finally {
      this.#host.services = {};
    }
  }

  /** Each attempt starts from the files as they were given. */
  async #runUntilReady(files: Files, forget: () => void): Promise<Changes> {
    for (;;) {
      const disk = new Disk(this.#module.FS, files);
      this.#host.loading = undefined;
      try {
        this.#module._pliant_run_job();
        if (!this.#host.loading) {
          return disk.changes();
        }
      } finally {
        disk.clear();
      }
      await this.#host.loading;
      forget();
    }
  }
}
