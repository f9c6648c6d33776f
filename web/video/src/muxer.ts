// A WebM file of VP9, with or without alpha, and Opus. It has a duration, and an index for seeking.

import {
  type Bytes,
  type Element,
  element,
  float,
  header,
  idBytes,
  sizeOf,
  text,
  whole,
} from "./ebml.ts";
import { ID } from "./element-ids.ts";
import { OPUS_PACKET_MS, type OpusTrack } from "./opus.ts";

export interface Film {
  width: number;
  height: number;
  fps: number;
  alpha: boolean;
}

export interface EncodedFrame {
  color: Bytes;
  /** A second VP9 stream, whose brightness is the alpha. */
  alpha?: Bytes;
  isKey: boolean;
}

// Each is both the number and the type of its track.
const VIDEO = 1;
const SOUND = 2;

const NS_IN_MS = 1e6;
const KEY_FLAG = 0x80;
const [BT709, SRGB, LIMITED_RANGE] = [1, 13, 1];

function trackEntry(number: number, codec: string, details: Element[]): Element {
  return element(ID.trackEntry, [
    ...[ID.trackNumber, ID.trackUid, ID.trackType].map((id) => whole(id, number)),
    whole(ID.flagLacing, 0),
    text(ID.language, "und"),
    text(ID.codecId, codec),
    ...details,
  ]);
}

function videoEntry({ width, height, fps, alpha }: Film): Element {
  return trackEntry(VIDEO, "V_VP9", [
    whole(ID.defaultDuration, Math.round(1e9 / fps)),
    alpha ? whole(ID.maxBlockAdditionId, 1) : [],
    element(ID.video, [
      whole(ID.pixelWidth, width),
      whole(ID.pixelHeight, height),
      alpha ? whole(ID.alphaMode, 1) : [],
      element(ID.colour, [
        whole(ID.matrixCoefficients, BT709),
        whole(ID.range, LIMITED_RANGE),
        whole(ID.transferCharacteristics, SRGB),
        whole(ID.primaries, BT709),
      ]),
    ]),
  ]);
}

function soundEntry(sound: OpusTrack): Element {
  return trackEntry(SOUND, "A_OPUS", [
    element(ID.codecPrivate, [sound.head]),
    whole(ID.codecDelay, Math.round(sound.delayMs * NS_IN_MS)),
    whole(ID.seekPreRoll, 80 * NS_IN_MS),
    element(ID.audio, [
      float(ID.samplingFrequency, sound.sampleRate),
      whole(ID.channels, sound.channelCount),
    ]),
  ]);
}

function seekHead(places: [id: number, position: number][]): Element {
  const seeks = places.map(([id, position]) =>
    element(ID.seek, [element(ID.seekId, [idBytes(id)]), whole(ID.seekPosition, position, 8)]),
  );
  return element(ID.seekHead, seeks);
}

const signed16 = (value: number) => Uint8Array.of(value >> 8, value);

export class Muxer {
  readonly #film: Film;
  readonly #sound: OpusTrack | undefined;
  /** As Blobs, which the browser may keep on disk. */
  readonly #clusters: { time: number; blob: Blob }[] = [];
  #blocks: Element[] = [];
  #clusterTime = 0;
  #frameCount = 0;
  #packetCount = 0;

  constructor(film: Film, sound?: OpusTrack) {
    this.#film = film;
    this.#sound = sound;
  }

  get frameCount(): number {
    return this.#frameCount;
  }

  /** Key frames must come at least every half minute, since each cluster starts with one. */
  add({ color, alpha, isKey }: EncodedFrame): void {
    const time = this.#timeOf(this.#frameCount);
    this.#addSoundBefore(time);
    if (isKey) {
      this.#closeCluster();
      this.#clusterTime = time;
    }
    if (alpha) {
      const more = [whole(ID.blockAddId, 1), element(ID.blockAdditional, [alpha])];
      const previous = signed16(this.#timeOf(this.#frameCount - 1) - time);
      this.#addGroup(VIDEO, time, color, [
        element(ID.blockAdditions, [element(ID.blockMore, more)]),
        isKey ? [] : element(ID.referenceBlock, [previous]),
      ]);
    } else {
      this.#blocks.push(this.#block(ID.simpleBlock, VIDEO, time, isKey ? KEY_FLAG : 0, color));
    }
    this.#frameCount++;
  }

  finish(): Blob {
    this.#addSoundBefore(Number.POSITIVE_INFINITY);
    this.#closeCluster();
    const info = element(ID.info, [
      whole(ID.timestampScale, NS_IN_MS),
      float(ID.duration, (1000 * this.#frameCount) / this.#film.fps),
      text(ID.muxingApp, "Pliant"),
      text(ID.writingApp, "Pliant"),
    ]);
    const sound = this.#sound ? soundEntry(this.#sound) : [];
    const tracks = element(ID.tracks, [videoEntry(this.#film), sound]);

    const infoAt = sizeOf(seekHead([ID.info, ID.tracks, ID.cues].map((id) => [id, 0])));
    const tracksAt = infoAt + sizeOf(info);
    let position = tracksAt + sizeOf(tracks);
    const points = this.#clusters.map(({ time, blob }) => {
      const place = [whole(ID.cueTrack, VIDEO), whole(ID.cueClusterPosition, position)];
      position += blob.size;
      return element(ID.cuePoint, [whole(ID.cueTime, time), element(ID.cueTrackPositions, place)]);
    });
    const cues = element(ID.cues, points);

    const front = [
      element(ID.ebml, [
        text(ID.docType, "webm"),
        whole(ID.docTypeVersion, 4),
        whole(ID.docTypeReadVersion, 2),
      ]),
      header(ID.segment, position + sizeOf(cues)),
      seekHead([
        [ID.info, infoAt],
        [ID.tracks, tracksAt],
        [ID.cues, position],
      ]),
      info,
      tracks,
    ];
    const clusters = this.#clusters.map(({ blob }) => blob);
    return new Blob([...front.flat(), ...clusters, ...cues], { type: "video/webm" });
  }

  #timeOf(frame: number): number {
    return Math.round((1000 * frame) / this.#film.fps);
  }

  #block(id: number, track: number, time: number, flags: number, data: Bytes): Element {
    const start = Uint8Array.of(0x80 | track, ...signed16(time - this.#clusterTime), flags);
    return element(id, [start, data]);
  }

  #addGroup(track: number, time: number, data: Bytes, extras: Element[]): void {
    const block = this.#block(ID.block, track, time, 0, data);
    this.#blocks.push(element(ID.blockGroup, [block, ...extras]));
  }

  #addSoundBefore(end: number): void {
    const { packets = [], paddingMs = 0 } = this.#sound ?? {};
    for (; ; this.#packetCount++) {
      const packet = packets[this.#packetCount];
      const time = this.#packetCount * OPUS_PACKET_MS;
      if (!packet || time >= end) {
        return;
      }
      if (this.#packetCount < packets.length - 1) {
        this.#blocks.push(this.#block(ID.simpleBlock, SOUND, time, KEY_FLAG, packet));
      } else {
        const padding = whole(ID.discardPadding, Math.round(paddingMs * NS_IN_MS), 4);
        this.#addGroup(SOUND, time, packet, [padding]);
      }
    }
  }

  #closeCluster(): void {
    if (this.#blocks.length > 0) {
      const time = this.#clusterTime;
      const cluster = element(ID.cluster, [whole(ID.timestamp, time), ...this.#blocks]);
      this.#clusters.push({ time, blob: new Blob(cluster) });
      this.#blocks = [];
    }
  }
}
