// The document's sounds, decoded and heard.

import { notify } from "@pliant/ui/notices.ts";
import { editor } from "./editor.ts";

let context: AudioContext | undefined;
let decodedAt = -1;
const decoded = new Map<string, Promise<AudioBuffer>>();
const sounding = new Set<AudioBufferSourceNode>();
let silenced = 0;

export function decodeSound(id: string): Promise<AudioBuffer> {
  context ??= new AudioContext();
  if (decodedAt !== editor.assetRevision.peek()) {
    decodedAt = editor.assetRevision.peek();
    decoded.clear();
  }
  let sound = decoded.get(id);
  if (!sound) {
    editor.peek("sound", { id });
    sound = context.decodeAudioData(editor.data());
    decoded.set(id, sound);
  }
  return sound;
}

export async function playSound(id: string, { volume = 1, loop = false } = {}): Promise<void> {
  const startedAt = silenced;
  const buffer = await decodeSound(id).catch(() => {
    notify(`this browser can't play the sound "${id}"; use a WAV or an Ogg file`, "error");
  });
  if (!buffer || !context || startedAt !== silenced) {
    return;
  }
  const source = new AudioBufferSourceNode(context, { buffer, loop });
  source.connect(new GainNode(context, { gain: volume })).connect(context.destination);
  source.onended = () => sounding.delete(source);
  sounding.add(source);
  source.start();
}

export function stopSounds(): void {
  silenced++;
  for (const source of sounding) {
    source.stop();
  }
}

/** The others ring out. */
export function stopLoopingSounds(): void {
  for (const source of sounding) {
    if (source.loop) {
      source.stop();
    }
  }
}
