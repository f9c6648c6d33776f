// The commands of src/edit/scene.

import type { Point } from "../../core/document.ts";
import type { Move } from "../../viewport/handles.ts";

declare module "../../core/commands.ts" {
  interface Operations {
    /** The editor must have the source. Gives the item's id. */
    add_item(request: { name: string; source: string; layer: string }): string;
    /** Fits a new item to the canvas, and starts its "idle" clip. */
    settle_item(request: { id: string }): null;
    /** `parcel` is the new source's text, and the data are its assets. */
    change_source(request: { id: string; source: string; parcel: string }): null;
    /** With the background's picture. */
    cover_canvas(request: Nothing): null;
    move_item(request: { id: string; move: Move }): null;
    flip_item(request: { id: string; upright?: boolean }): null;
    /** It stays where it is, unless it becomes a skin. Without `on`, it lets go. */
    hang_item(request: { id: string; on?: string; bone?: string; skin?: boolean }): null;
    /** Its picture stays where it is. */
    anchor_item(request: { id: string; anchor: Point }): null;
    duplicate_item(request: { id: string }): string;
    rename_item(request: { id: string; to: string }): null;
    /** It joins the layer of the item `to`, and passes that in the draw order. */
    restack_item(request: { id: string; to: string }): null;
    remove_item(request: { id: string }): null;
    add_scene_layer(request: Nothing): string;
    rename_scene_layer(request: { id: string; to: string }): null;
    remove_scene_layer(request: { id: string }): null;
    /** Drops all that `stale_names` lists. */
    mend_scene(request: Nothing): null;
  }
  interface Queries {
    /** Back to front. */
    item_order(request: Nothing): string[];
    /** A line for each thing that an item names and that is gone. */
    stale_names(request: Nothing): string[];
  }
}
