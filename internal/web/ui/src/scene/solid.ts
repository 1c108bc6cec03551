// The core in three dimensions: a volume as a block, and a plane or a ring as a doughnut.

import * as three from "three";
import { onResize } from "../arena/core";
import type { Frame } from "../arena/frame";
import type { Geometry, Triple } from "../arena/geometry";
import { findLooks, glowAt, lookOf, Shape } from "../arena/looks";
import type { Player } from "../arena/player";
import { field, fill, h, select } from "../dom";
import { mix, white } from "../palette";
import { Studio, toColor } from "./studio";

/** By shape: the share of its place that a cell's cube fills. */
const cubeSizes = [0, 0.25, 0.42, 0.7, 0.85, 1.1];

interface Layout {
  pitch: number;
  place(address: number): Triple;
}

function block(geometry: Geometry): Layout {
  const pitch = 9.5 / Math.hypot(...geometry.extent);
  const place = (address: number): Triple => {
    const [x, y, z] = geometry.point(address).map((n, axis) => (n - (geometry.extent[axis] - 1) / 2) * pitch);
    return [x, z, y];
  };
  return { pitch, place };
}

/** A ring is wound round the doughnut like a coil. */
function doughnut(geometry: Geometry): Layout {
  const [major, minor] = [3.3, 1.4];
  const coils = Math.ceil(Math.sqrt((geometry.size * major) / minor));
  const [across, around] = geometry.axes === 1 ? [coils, geometry.size / coils] : geometry.extent;
  const place = (address: number): Triple => {
    const [x, y] = geometry.axes === 1 ? [address / around, address] : geometry.point(address);
    const [u, v] = [(2 * Math.PI * x) / across, (2 * Math.PI * y) / around];
    return [(major + minor * Math.sin(v)) * Math.sin(u), minor * Math.cos(v), (major + minor * Math.sin(v)) * Math.cos(u)];
  };
  return { pitch: 2 * Math.PI * Math.min(major / across, minor / around), place };
}

/** A cube for each cell that has been touched, in a haze of points for all the others. */
class Cubes extends three.Group {
  readonly mesh: three.InstancedMesh<three.BufferGeometry, three.Material>;
  /** Of each cube that is drawn. */
  readonly addresses: Int32Array;
  readonly #haze: three.Points<three.BufferGeometry, three.Material>;
  readonly #places: Float32Array;
  readonly #points: Triple[];
  readonly #pitch: number;
  readonly #looks: Uint16Array;
  readonly #styles: { size: number; rgb: number[] }[] = [];

  constructor(readonly frame: Frame) {
    super();
    const { geometry } = frame;
    const { pitch, place } = (geometry.axes === 3 ? block : doughnut)(geometry);
    const all = Array.from({ length: geometry.size }, (_, address) => address);
    [this.#pitch, this.#places, this.#points] = [pitch, new Float32Array(all.flatMap(place)), all.map((address) => geometry.point(address))];
    [this.#looks, this.addresses] = [new Uint16Array(geometry.size), new Int32Array(geometry.size)];
    this.mesh = new three.InstancedMesh(new three.BoxGeometry(), new three.MeshLambertMaterial(), geometry.size);
    this.mesh.instanceColor = new three.InstancedBufferAttribute(new Float32Array(3 * geometry.size), 3);
    this.mesh.boundingSphere = new three.Sphere(new three.Vector3(), 10);
    const cloud = new three.BufferGeometry().setAttribute("position", new three.BufferAttribute(this.#places, 3));
    this.#haze = new three.Points(cloud, new three.PointsMaterial({ color: 0x394056, size: 1.5, sizeAttenuation: false }));
    this.add(this.mesh, this.#haze);
  }

  #style(look: number): { size: number; rgb: number[] } {
    const { shape, colour } = lookOf(look);
    return { size: cubeSizes[shape] * this.#pitch, rgb: toColor(shape === Shape.Process ? mix(colour, white, 0.55) : colour).toArray() };
  }

  /** Shows all cells or, if the axis is not -1, one layer. */
  update(glowCycles: number, axis: number, layer: number, pins: Set<number>): void {
    findLooks(this.frame, glowCycles, this.#looks);
    const { instanceMatrix, instanceColor } = this.mesh;
    if (!instanceColor) return;
    let drawn = 0;
    for (let address = 0; address < this.#looks.length; address++) {
      const look = this.#looks[address];
      if ((look === Shape.Empty && !pins.has(address)) || (axis >= 0 && this.#points[address][axis] !== layer)) continue;
      this.#styles[look] ??= this.#style(look);
      const { size, rgb } = pins.size > 0 && pins.has(address) ? { size: 1.4 * this.#pitch, rgb: [1, 0.1, 0.2] } : this.#styles[look];
      for (let i = 0; i < 3; i++) {
        instanceMatrix.array[16 * drawn + 5 * i] = size;
        instanceMatrix.array[16 * drawn + 12 + i] = this.#places[3 * address + i];
        instanceColor.array[3 * drawn + i] = rgb[i];
      }
      this.addresses[drawn++] = address;
    }
    this.mesh.count = drawn;
    instanceMatrix.needsUpdate = instanceColor.needsUpdate = true;
  }

  discard(): void {
    this.removeFromParent();
    for (const used of [this.mesh, this.mesh.geometry, this.mesh.material, this.#haze.geometry, this.#haze.material]) used.dispose();
  }
}

export function solid(player: Player, until: AbortSignal): HTMLElement {
  const canvas = h("canvas", { ariaLabel: "The core in 3D" });
  const [options, caption] = [h("div", { className: "options row" }), h("p", { className: "caption" })];
  const view = h("div", { className: "view scene" }, canvas, options, caption);
  const layer = h("input", { type: "range", min: "0", value: "0", ariaLabel: "Layer", oninput: () => redraw() });
  let cubes: Cubes | undefined;
  let axis = -1;
  let isDue = false;

  const draw = (): void => {
    isDue = false;
    if (until.aborted) return;
    cubes?.update(glowAt(player.speed), axis, layer.valueAsNumber, player.pins);
    const shown = axis < 0 ? "" : `${"xyz"[axis]} = ${layer.value}. `;
    caption.textContent = `${shown}Drag to turn, scroll or pinch to zoom, and click a cell to pin it.`;
    studio.render();
  };
  const redraw = (): void => {
    if (!isDue) requestAnimationFrame(draw);
    isDue = true;
  };
  const slice = (along: string): void => {
    axis = Number(along);
    layer.hidden = axis < 0;
    layer.max = String((cubes?.frame.geometry.extent[axis] ?? 1) - 1);
    redraw();
  };
  const build = (): void => {
    cubes?.discard();
    cubes = player.frame && new Cubes(player.frame);
    if (cubes) studio.scene.add(cubes);
    const axes = cubes?.frame.geometry.axes ?? 1;
    const planes = [..."xyz".slice(0, axes)].map((name, i) => [String(i), `along ${name}`] as const);
    fill(options, axes > 1 && [field("Slice", select([["-1", "none"], ...planes], "-1", slice)), layer]);
    slice("-1");
  };

  let pressedAt = [0, 0];
  canvas.addEventListener("pointerdown", ({ offsetX, offsetY }) => {
    pressedAt = [offsetX, offsetY];
  });
  canvas.onclick = ({ offsetX, offsetY }) => {
    if (!cubes || Math.hypot(offsetX - pressedAt[0], offsetY - pressedAt[1]) > 4) return;
    const ray = new three.Raycaster();
    ray.setFromCamera(new three.Vector2((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight), studio.camera);
    const cube = ray.intersectObject(cubes.mesh)[0]?.instanceId;
    if (cube !== undefined) player.togglePin(cubes.addresses[cube]);
  };
  const studio = new Studio(canvas, [4, 9, 11], [0, -0.4, 0], redraw, until);
  onResize(view, () => {
    studio.resize(view.clientWidth, view.clientHeight);
    redraw();
  }, until);
  player.loaded.listen(build, until);
  player.moved.listen(redraw, until);
  build();
  return view;
}
