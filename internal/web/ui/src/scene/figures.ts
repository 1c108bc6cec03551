// Draws creatures with three.js.

import * as three from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Easel } from "./avatars";
import { Studio, toColor } from "./studio";
import { floorSide, type Kind, type Piece } from "./troupe";

/** Returns a shape whose colour is multiplied by a shade of grey. */
function shaded(shape: three.BufferGeometry, shade = 1): three.BufferGeometry {
  return shape.setAttribute("color", new three.BufferAttribute(new Float32Array(3 * shape.getAttribute("position").count).fill(shade), 3));
}

/** Each shape is about one unit in radius, and points along +y. */
function shapes(): Record<Kind, three.BufferGeometry[]> {
  const ball = (radius: number) => new three.SphereGeometry(radius, 12, 8);
  const prong = (side: number) => new three.ConeGeometry(0.38, 1.7, 5).rotateZ(side * 0.18).translate(side * 0.42, 0.75, 0);
  const tooth = (i: number) => new three.BoxGeometry(2.3, 0.4, 0.4).rotateY((i * Math.PI) / 4);
  return {
    torso: [new three.IcosahedronGeometry(1, 1)],
    arm: [new three.CapsuleGeometry(0.42, 1.6, 3, 8), ball(0.62).translate(0, 1.2, 0)],
    claw: [ball(0.65), prong(1), prong(-1)],
    gear: [new three.CylinderGeometry(0.85, 0.85, 0.5, 12), ...[0, 1, 2, 3].map(tooth)],
    joint: [ball(0.55).translate(0, -1.2, 0), new three.CylinderGeometry(0.85, 0.25, 0.7, 7)],
    eye: [shaded(ball(1), 2.2), shaded(ball(0.55).translate(0, 0.6, 0), 0)],
    pod: [ball(0.8).scale(1, 1.4, 1)],
    plate: [new three.CylinderGeometry(1, 1.1, 0.25, 6)],
    stalk: [new three.CylinderGeometry(1, 1, 2, 5)],
    web: [new three.IcosahedronGeometry(1, 1)],
    shot: [ball(1)],
    base: [new three.RingGeometry(0.9, 1, 40).rotateX(-Math.PI / 2).translate(0, 0.02, 0)],
  };
}

function material(kind: string): three.Material {
  if (kind === "web" || kind === "shot" || kind === "base") return new three.MeshBasicMaterial({ wireframe: kind === "web" });
  return new three.MeshLambertMaterial({ flatShading: true, vertexColors: true });
}

/** All the pieces of one kind, drawn in one call. */
class Batch {
  #mesh?: three.InstancedMesh;

  constructor(
    private readonly scene: three.Scene,
    private readonly shape: three.BufferGeometry,
    private readonly material: three.Material,
  ) {}

  show(pieces: Piece[]): void {
    if (!this.#mesh || this.#mesh.instanceMatrix.count < pieces.length) {
      this.#mesh?.removeFromParent().dispose();
      this.#mesh = new three.InstancedMesh(this.shape, this.material, 2 * pieces.length + 8);
      this.#mesh.frustumCulled = false;
      this.#mesh.setColorAt(0, new three.Color());
      this.scene.add(this.#mesh);
    }
    const [pose, direction, color] = [new three.Object3D(), new three.Vector3(), new three.Color()];
    for (const [i, piece] of pieces.entries()) {
      pose.position.set(...piece.at);
      pose.quaternion.setFromUnitVectors(three.Object3D.DEFAULT_UP, direction.set(...piece.direction));
      pose.scale.set(piece.size, piece.length ?? piece.size, piece.size);
      pose.updateMatrix();
      this.#mesh.setMatrixAt(i, pose.matrix);
      this.#mesh.setColorAt(i, toColor(piece.colour, color));
    }
    this.#mesh.count = pieces.length;
    for (const buffer of [this.#mesh.instanceMatrix, this.#mesh.instanceColor]) if (buffer) buffer.needsUpdate = true;
  }
}

export function solidEasel(canvas: HTMLCanvasElement, redraw: () => void, until: AbortSignal): Easel {
  const studio = new Studio(canvas, [0, 10, 13.5], [0, 0.7, 0], redraw, until);
  const batches = Object.entries(shapes()).map(([kind, members]) => {
    const shape = mergeGeometries(members.map((member) => (member.hasAttribute("color") ? member : shaded(member))));
    return { kind, batch: new Batch(studio.scene, shape, material(kind)) };
  });
  const ground = new three.PolarGridHelper(6.2, 16, 5, 64, 0x262b38, 0x1b1f29);
  const floor = new three.Mesh(new three.PlaneGeometry().rotateX(-Math.PI / 2), new three.MeshBasicMaterial());
  studio.scene.add(ground, floor);

  const lay = (core: HTMLCanvasElement): void => {
    if (floor.material.map?.image !== core) {
      floor.material.map?.dispose();
      floor.material.map = Object.assign(new three.CanvasTexture(core), { colorSpace: three.SRGBColorSpace, anisotropy: 4 });
      floor.material.needsUpdate = true;
      floor.scale.set(core.width, 0, core.height).multiplyScalar(floorSide / Math.max(core.width, core.height)).setY(1);
    }
    floor.material.map.needsUpdate = true;
  };
  return {
    resize: (width, height) => studio.resize(width, height),
    project: (point) => studio.project(point),
    draw(pieces, core) {
      [floor.visible, ground.visible] = [Boolean(core), !core];
      if (core) lay(core);
      for (const { kind, batch } of batches) batch.show(pieces.filter((piece) => piece.kind === kind));
      studio.render();
    },
  };
}
