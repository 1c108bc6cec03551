// Draws creatures on a plain canvas, for browsers without WebGL.

import type { Triple } from "../arena/geometry";
import { css } from "../palette";
import type { Easel } from "./avatars";
import { floorSide, type Kind, type Piece } from "./troupe";

const tilt = 0.55;

type Pen = CanvasRenderingContext2D;

function oval(pen: Pen, length: number, width: number, x = 0): void {
  pen.ellipse(x, 0, length, width, 0, 0, 2 * Math.PI);
}

function star(pen: Pen, points: number, inner: number): void {
  for (let i = 0; i < 2 * points; i++) pen.lineTo(Math.cos((i * Math.PI) / points) * (i % 2 ? inner : 1), Math.sin((i * Math.PI) / points) * (i % 2 ? inner : 1));
  pen.closePath();
}

/** Each outline is one unit in radius, and points along +x. */
const outlines: Record<Kind, (pen: Pen) => void> = {
  torso: (pen) => star(pen, 4, 1),
  arm: (pen) => pen.roundRect(-1.4, -0.45, 2.8, 0.9, 0.45),
  claw: (pen) => {
    for (const [x, y] of [[-0.8, 0], [0, -0.8], [1.4, -0.5], [0.2, 0], [1.4, 0.5], [0, 0.8]]) pen.lineTo(x, y);
  },
  gear: (pen) => star(pen, 8, 0.7),
  joint: (pen) => oval(pen, 0.7, 0.7),
  eye: (pen) => {
    oval(pen, 1, 1);
    pen.moveTo(0.75, 0);
    oval(pen, 0.45, 0.45, 0.3);
  },
  pod: (pen) => oval(pen, 1.1, 0.75),
  plate: (pen) => pen.rect(-0.25, -1, 0.5, 2),
  stalk: (pen) => pen.rect(-1, -1, 2, 2),
  web: (pen) => star(pen, 6, 0.55),
  shot: (pen) => oval(pen, 1, 1),
  base: (pen) => oval(pen, Math.sin(tilt), 1),
};

export function flatEasel(canvas: HTMLCanvasElement): Easel {
  const pen = canvas.getContext("2d") as Pen;
  let [width, height, unit] = [0, 0, 0];
  const flatten = ([x, y, z]: Triple): [number, number] => [x, z * Math.sin(tilt) - y * Math.cos(tilt)];
  const project = (point: Triple): [number, number] => [width / 2 + flatten(point)[0] * unit, height * 0.56 + flatten(point)[1] * unit];
  const depth = ({ kind, at }: Piece): number => (kind === "base" ? -100 : kind === "stalk" ? at[2] - 2 : at[2]);

  const drawPiece = ({ kind, at, direction, size, length, colour }: Piece): void => {
    const [right, down] = flatten(direction);
    pen.save();
    pen.translate(...project(at));
    pen.rotate(Math.atan2(down, right));
    pen.scale((length ? length * Math.hypot(right, down) : size) * unit, size * unit);
    pen.beginPath();
    outlines[kind](pen);
    pen.restore();
    pen.fillStyle = pen.strokeStyle = css(colour);
    if (kind === "web" || kind === "base") pen.stroke();
    else pen.fill("evenodd");
  };
  return {
    project,
    resize(newWidth, newHeight) {
      [width, height, unit] = [newWidth, newHeight, Math.min(newWidth / 12, newHeight / 9)];
      [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
      pen.scale(devicePixelRatio, devicePixelRatio);
      pen.lineWidth = 2;
    },
    draw(pieces, floor) {
      pen.clearRect(0, 0, width, height);
      if (floor) {
        const [across, deep] = [floor.width, floor.height].map((side) => (side * floorSide) / Math.max(floor.width, floor.height));
        pen.drawImage(floor, ...project([-across / 2, 0, -deep / 2]), across * unit, deep * unit * Math.sin(tilt));
      }
      for (const piece of pieces.toSorted((a, b) => depth(a) - depth(b))) drawPiece(piece);
    },
  };
}
