// A camera or microphone that says plainly what is wrong with it, and comes back by itself.

import { type ReadonlySignal, type Signal, signal } from "@preact/signals";

export type DeviceKind = "videoinput" | "audioinput";

export interface DeviceStatus {
  state: "off" | "starting" | "on" | "stalled" | "failed";
  /** The cause and the remedy. Empty if all is well. */
  message: string;
}

export interface DeviceChoice {
  id: string;
  label: string;
}

export interface DeviceOptions {
  kind: DeviceKind;
  /** Asked for at each opening. */
  constraints(): MediaTrackConstraints;
  /**
   * Starts to read a stream, and from then on calls `heard` as data comes. It gets a new stream at
   * each reopening, and must let go of each when `ended` aborts. The user is shown what it throws.
   */
  use(stream: MediaStream, ended: AbortSignal): void | Promise<void>;
}

const NOUNS = { videoinput: "camera", audioinput: "microphone" };

const CHECK_MS = 500;
const STALL_MS = 2000;
/** A device may take this long to warm up. */
const FIRST_DATA_MS = 6000;
const RETRY_MS = 2000;

const lists = new Map<DeviceKind, Signal<DeviceChoice[]>>();

/** Browsers name no device until the user has allowed one of its kind. */
export function listDevices(kind: DeviceKind): ReadonlySignal<DeviceChoice[]> {
  let list = lists.get(kind);
  if (!list) {
    list = signal<DeviceChoice[]>([]);
    lists.set(kind, list);
    navigator.mediaDevices?.addEventListener("devicechange", refreshLists);
    void refreshLists();
  }
  return list;
}

async function refreshLists(): Promise<void> {
  const all = (await navigator.mediaDevices?.enumerateDevices().catch(() => [])) ?? [];
  for (const [kind, list] of lists) {
    list.value = all
      .filter((device) => device.kind === kind && device.deviceId !== "")
      .map(({ deviceId, label }, index) => ({
        id: deviceId,
        label: label || `Unnamed ${NOUNS[kind]} ${index + 1}`,
      }));
  }
}

/** What to tell the user of an error from getUserMedia, and whether it may pass by itself. */
function explain(error: unknown, noun: string, chosen: boolean): [string, boolean] {
  switch ((error as Error).name) {
    case "NotAllowedError":
    case "SecurityError":
      return [
        `This page may not use the ${noun}. Allow it with the icon beside the browser's address, ` +
          "and in the system's privacy settings.",
        false,
      ];
    case "NotFoundError":
    case "OverconstrainedError":
      return chosen
        ? [`The chosen ${noun} isn't connected. Plug it in, or choose another.`, true]
        : [`No ${noun} was found. Plug one in.`, true];
    default:
      return [
        `The ${noun} won't start. Close any other program that uses it, or choose another.`,
        true,
      ];
  }
}

export class Device {
  readonly #options: DeviceOptions;
  readonly #noun: string;
  readonly #status = signal<DeviceStatus>({ state: "off", message: "" });
  readonly status: ReadonlySignal<DeviceStatus> = this.#status;
  #id: string | undefined;
  /** Ends the present stream, or the wait for one, with its timers and listeners. */
  #attempt = new AbortController();
  #dueAt = 0;
  #excused = false;

  constructor(options: DeviceOptions) {
    this.#options = options;
    this.#noun = NOUNS[options.kind];
  }

  /** Opens that device, or the usual one, in place of any other. A failure goes to `status`. */
  open(id?: string): Promise<void> {
    this.#id = id || undefined;
    this.#report("starting");
    return this.#connect();
  }

  close(): void {
    this.#attempt.abort();
    this.#report("off");
  }

  /** Data came. Without it for two seconds, the device is reported as stalled and reopened. */
  heard(): void {
    const { state } = this.#status.peek();
    if (state !== "off" && state !== "failed") {
      this.#dueAt = performance.now() + STALL_MS;
      this.#excused = false;
      this.#report("on");
    }
  }

  /** Reports a silence that reopening wouldn't end. It holds until data comes. */
  excuse(message: string): void {
    if (this.#status.peek().state !== "off") {
      this.#excused = true;
      this.#report("stalled", message);
    }
  }

  #report(state: DeviceStatus["state"], message = ""): void {
    const now = this.#status.peek();
    if (now.state !== state || now.message !== message) {
      this.#status.value = { state, message };
    }
  }

  #newAttempt(): AbortSignal {
    this.#attempt.abort();
    this.#attempt = new AbortController();
    this.#excused = false;
    return this.#attempt.signal;
  }

  async #connect(): Promise<void> {
    const ended = this.#newAttempt();
    const stream = await this.#request(ended);
    if (!stream) {
      return;
    }
    const stop = () => {
      for (const track of stream.getTracks()) {
        track.stop();
      }
    };
    if (ended.aborted) {
      stop();
      return;
    }
    ended.addEventListener("abort", stop);
    if (this.#status.peek().state === "failed") {
      this.#report("starting");
    }
    void refreshLists();
    try {
      await this.#options.use(stream, ended);
    } catch (error) {
      if (!ended.aborted) {
        this.#attempt.abort();
        this.#report("failed", (error as Error).message);
      }
    }
    if (!ended.aborted) {
      this.#watch(stream, ended);
    }
  }

  async #request(ended: AbortSignal): Promise<MediaStream | undefined> {
    if (!navigator.mediaDevices?.getUserMedia) {
      const remedy = "Open the page at 127.0.0.1, in a current Chrome, Edge or Firefox.";
      this.#report("failed", `The browser gives this page no ${this.#noun}. ${remedy}`);
      return undefined;
    }
    const wanted = { ...this.#options.constraints() };
    if (this.#id) {
      wanted.deviceId = { exact: this.#id };
    }
    try {
      const isCamera = this.#options.kind === "videoinput";
      return await navigator.mediaDevices.getUserMedia({ [isCamera ? "video" : "audio"]: wanted });
    } catch (error) {
      if (!ended.aborted) {
        const [message, mayPass] = explain(error, this.#noun, this.#id !== undefined);
        this.#report("failed", message);
        if (mayPass) {
          this.#retrySoon(ended);
        } else {
          void this.#retryOnceAllowed(ended);
        }
      }
      return undefined;
    }
  }

  #retrySoon(ended: AbortSignal): void {
    const retry = () => void this.#connect();
    const timer = setTimeout(retry, RETRY_MS);
    ended.addEventListener("abort", () => clearTimeout(timer));
    // A tab that has long been hidden gets one timer a minute, but still gets events.
    navigator.mediaDevices.addEventListener("devicechange", retry, { signal: ended });
  }

  /** Asking again and again would badger someone who has refused. */
  async #retryOnceAllowed(ended: AbortSignal): Promise<void> {
    const name = this.#noun as PermissionName;
    const permission = await navigator.permissions?.query({ name }).catch(() => undefined);
    const retry = () => permission?.state === "granted" && this.#connect();
    permission?.addEventListener("change", retry, { signal: ended });
  }

  #watch(stream: MediaStream, ended: AbortSignal): void {
    this.#dueAt = performance.now() + FIRST_DATA_MS;
    let wasLate = false;
    const timer = setInterval(() => {
      if (stream.getTracks().some((track) => track.readyState === "ended")) {
        this.#report("stalled", `The ${this.#noun} was disconnected. Plug it in again.`);
        void this.#connect();
        return;
      }
      // After the page itself was held up, data may be waiting behind this check. So it takes two.
      const isLate = !this.#excused && performance.now() > this.#dueAt;
      if (isLate && wasLate) {
        const remedy = "If this lasts, check its cable or choose another.";
        this.#report("stalled", `The ${this.#noun} has stopped, and is being reopened. ${remedy}`);
        void this.#connect();
      }
      wasLate = isLate;
    }, CHECK_MS);
    ended.addEventListener("abort", () => clearInterval(timer));
  }
}
