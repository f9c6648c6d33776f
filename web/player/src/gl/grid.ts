import { type Box, setBox } from "../geometry.ts";

/** Cells counted from a point of the plane. A negative size counts the other way. */
export class Grid {
  left = 0;
  top = 0;
  cellWidth = 1;
  cellHeight = 1;

  set(left: number, top: number, cellWidth: number, cellHeight: number): void {
    this.left = left;
    this.top = top;
    this.cellWidth = cellWidth;
    this.cellHeight = cellHeight;
  }

  /** Sets `cells` to those that hold a box of the plane and a margin around it. */
  cover(box: Box, margin: number, cells: Box): Box {
    const left = (box.left - this.left) / this.cellWidth;
    const right = (box.right - this.left) / this.cellWidth;
    const top = (box.top - this.top) / this.cellHeight;
    const bottom = (box.bottom - this.top) / this.cellHeight;
    const across = margin / Math.abs(this.cellWidth) + 2;
    const down = margin / Math.abs(this.cellHeight) + 2;
    return setBox(
      cells,
      Math.floor(Math.min(left, right) - across),
      Math.floor(Math.min(top, bottom) - down),
      Math.ceil(Math.max(left, right) + across),
      Math.ceil(Math.max(top, bottom) + down),
    );
  }

  /** Sets `box` to the part of the plane that some cells show. */
  place(cells: Box, box: Box): Box {
    const { left, top, cellWidth, cellHeight } = this;
    return setBox(
      box,
      left + cells.left * cellWidth,
      top + cells.top * cellHeight,
      left + cells.right * cellWidth,
      top + cells.bottom * cellHeight,
    );
  }
}
