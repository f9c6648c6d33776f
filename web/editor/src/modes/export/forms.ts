// What a character can be exported as.

import {
  BookOpen,
  Clapperboard,
  Film,
  Folder,
  Gamepad2,
  Globe,
  Image,
  Images,
  LayoutGrid,
  type LucideIcon,
  Package,
  Radio,
  Scissors,
  Sticker,
  Video,
} from "lucide-preact";
import type { ExportRequest } from "../../workshop/jobs.ts";

/** Those that the render API makes, where there is one. The export job makes the rest. */
export type ServedName = "webp" | "webm" | "mp4" | "frames";
export type FormName = ExportRequest["to"] | ServedName;

export interface Form {
  title: string;
  icon: LucideIcon;
  /** What it is for. */
  purpose: string;
  /** Of the file's name, after the character's. */
  ending: string;
  mediaType: string;
}

const ZIP = "application/zip";

export const FORMS: Record<FormName, Form> = {
  baked: {
    title: "Baked file",
    icon: Package,
    purpose: "One file with all its art and clips, for Pliant's players in a game or on a site.",
    ending: ".pliant",
    mediaType: "application/octet-stream",
  },
  web: {
    title: "Web page",
    icon: Globe,
    purpose: "One page that plays it in any browser, from a disk or a server.",
    ending: ".html",
    mediaType: "text/html",
  },
  package: {
    title: "Streaming package",
    icon: Radio,
    purpose: "The web page, and a studio for OBS that starts with a double click on any system.",
    ending: "-package.zip",
    mediaType: ZIP,
  },
  renpy: {
    title: "Ren'Py game",
    icon: BookOpen,
    purpose: "The character and the plugin that makes it breathe, blink and speak its lines.",
    ending: "-renpy.zip",
    mediaType: ZIP,
  },
  gif: {
    title: "GIF of a clip",
    icon: Clapperboard,
    purpose: "A whole clip, framed so that all its movement fits.",
    ending: ".gif",
    mediaType: "image/gif",
  },
  webp: {
    title: "Animated WebP",
    icon: Sticker,
    purpose: "A clip in full colour and with soft edges, for stickers and sites.",
    ending: ".webp",
    mediaType: "image/webp",
  },
  webm: {
    title: "WebM video",
    icon: Film,
    purpose: "A clip with its sounds and transparency, for OBS, browsers and video editors.",
    ending: ".webm",
    mediaType: "video/webm",
  },
  mp4: {
    title: "MP4 video",
    icon: Video,
    purpose: "A clip with its sounds, which plays anywhere. It has no transparency.",
    ending: ".mp4",
    mediaType: "video/mp4",
  },
  sheet: {
    title: "Sprite sheet",
    icon: LayoutGrid,
    purpose: "Frames packed into PNGs, with the JSON that Phaser, PixiJS and Godot importers read.",
    ending: "-sheet.zip",
    mediaType: ZIP,
  },
  frames: {
    title: "PNG frames",
    icon: Images,
    purpose: "A numbered picture for each frame of a clip.",
    ending: "-frames.zip",
    mediaType: ZIP,
  },
  png: {
    title: "PNG still",
    icon: Image,
    purpose: "The rest pose, or one moment of a clip.",
    ending: ".png",
    mediaType: "image/png",
  },
  godot: {
    title: "Godot scene",
    icon: Gamepad2,
    purpose: "A scene with its pictures, which works in any folder of a Godot project.",
    ending: "-godot.zip",
    mediaType: ZIP,
  },
  cutout: {
    title: "Cut-out folder",
    icon: Scissors,
    purpose: "For renpy-rigging. Meshes become stiff pieces, and clips become poses.",
    ending: "-cutout.zip",
    mediaType: ZIP,
  },
  character: {
    title: "Character folder",
    icon: Folder,
    purpose: "A copy that Pliant can edit, with its art and sounds.",
    ending: ".zip",
    mediaType: ZIP,
  },
};

/** A browser has no encoder for it. */
export const needsProgram = (form: FormName): boolean => form === "webp" || form === "mp4";
export const isVideo = (form: FormName): boolean => form === "webm" || form === "mp4";
export const isServed = (form: FormName): form is ServedName =>
  form === "webp" || form === "frames" || isVideo(form);
/** It plays a clip from start to end. */
export const isAnimated = (form: FormName): boolean =>
  form === "gif" || form === "sheet" || isServed(form);
export const isDrawn = (form: FormName): boolean => form === "png" || isAnimated(form);
