// Labels keep their size on screen at any zoom. Each frame, those that have room are placed, in order of importance.

import { shortened, theme } from "./look.js";

export const ANY_SIDE = ["right", "left", "below", "above"];
const widths = new Map();
const pen = document.createElement("canvas").getContext("2d");
const fontOf = (size, weight) => `${weight} ${size}px ${theme.font}`;

export function widthOf(text, size, weight) {
  const key = `${weight} ${text}`;
  if (!widths.has(key)) {
    pen.font = fontOf(12, weight);
    widths.set(key, pen.measureText(text).width / 12);
  }
  return widths.get(key) * size;
}

/** The text, cut short where it is wider than this. */
export function fitted(text, width, size, weight) {
  let length = text.length;
  while (length > 2 && widthOf(shortened(text, length), size, weight) > width) length = Math.floor(0.92 * length);
  return shortened(text, length);
}

/** The text in as few lines as fit the width, and those as even as can be. */
export function wrapped(text, width, size, weight) {
  const within = (most) => {
    const lines = [];
    for (const word of text.split(/(?<=[ -])/)) {
      if (lines.length && widthOf((lines.at(-1) + word).trim(), size, weight) <= most) lines.push(lines.pop() + word);
      else lines.push(word);
    }
    return lines.map((line) => line.trim());
  };
  const tries = [0.6, 0.7, 0.8, 0.9, 1].map((part) => within(part * width));
  return tries.find((lines) => lines.length === tries.at(-1).length);
}

/** The labels of one frame, in the pixels of the screen. */
export class Labels {
  placed = [];

  /**
   * Put `lines` on the first of `sides` of the point where they meet no other label, `gap` away from it.
   * Returns whether there was room.
   */
  place({ x, y, lines, size, weight = 450, gap = 0, sides = ["centre"], ...more }) {
    const width = Math.max(...lines.map((line) => widthOf(line, size, weight)));
    const height = lines.length * size * 1.18;
    for (const side of sides) {
      const left = { right: x + gap, left: x - gap - width }[side] ?? x - width / 2;
      const top = { below: y + gap, above: y - gap - height }[side] ?? y - height / 2;
      // The box takes in the marker, which lies within `gap` of the point.
      const reach = Math.max(gap - 4, 0);
      const box = [
        Math.min(left, x - reach),
        Math.min(top, y),
        Math.max(left + width, x + reach),
        Math.max(top + height, y),
      ];
      const meets = ({ box: b }) =>
        box[0] < b[2] + 3 && b[0] < box[2] + 3 && box[1] < b[3] - 0.5 && b[1] < box[3] - 0.5;
      if (this.placed.some(meets)) continue;
      this.placed.push({ box, left, top, width, height, lines, size, weight, ...more });
      return true;
    }
    return false;
  }

  at({ x, y }) {
    return this.placed.find(
      ({ box, target }) => target && x > box[0] - 2 && x < box[2] + 2 && y > box[1] - 2 && y < box[3] + 2,
    );
  }

  /** A halo keeps a label legible over a line. It costs more than the label, so without `lined` there is none. */
  draw(context, lined) {
    let font;
    Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 4 });
    for (const { left, top, width, height, lines, size, weight, colour, halo, alpha = 1 } of this.placed) {
      if (font !== fontOf(size, weight)) context.font = font = fontOf(size, weight);
      Object.assign(context, { fillStyle: colour, globalAlpha: alpha });
      const haloed = lined && alpha === 1;
      if (haloed) context.strokeStyle = halo;
      lines.forEach((line, row) => {
        const point = [left + width / 2, top + ((row + 0.54) * height) / lines.length];
        if (haloed) context.strokeText(line, ...point);
        context.fillText(line, ...point);
      });
    }
  }
}
