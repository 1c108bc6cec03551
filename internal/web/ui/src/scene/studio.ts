// A lit three.js scene with a camera that turns and zooms, by pointer or by key.

import { Color, DirectionalLight, HemisphereLight, PerspectiveCamera, Scene, SRGBColorSpace, Vector3, WebGLRenderer } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Triple } from "../arena/geometry";
import type { Colour } from "../palette";

const turnStep = 0.15;
const turns: Record<string, [number, number]> = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const zooms: Record<string, number> = { "+": 0.85, "=": 0.85, "-": 1 / 0.85 };

export function toColor([red, green, blue]: Colour, target = new Color()): Color {
  return target.setRGB(red / 255, green / 255, blue / 255, SRGBColorSpace);
}

export class Studio {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(36, 1, 0.5, 200);
  readonly #renderer: WebGLRenderer;

  constructor(canvas: HTMLCanvasElement, eye: Triple, target: Triple, redraw: () => void, until: AbortSignal) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    const sun = new DirectionalLight(0xffffff, 1.7);
    sun.position.set(3, 8, 6);
    this.scene.add(sun, new HemisphereLight(0xffffff, 0x606878, 1.7));
    this.camera.position.set(...eye);
    const orbit = Object.assign(new OrbitControls(this.camera, canvas), { minDistance: 3, maxDistance: 60 });
    orbit.target.set(...target);
    orbit.update();
    orbit.addEventListener("change", redraw);

    Object.assign(canvas, { tabIndex: 0, role: "application", ariaLabel: `${canvas.ariaLabel}. Arrow keys turn the view, and plus and minus zoom.` });
    canvas.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || !(Object.hasOwn(turns, event.key) || Object.hasOwn(zooms, event.key))) return;
      event.preventDefault();
      const [left, up] = turns[event.key] ?? [0, 0];
      orbit.rotateLeft(left * turnStep);
      orbit.rotateUp(up * turnStep);
      orbit.dollyIn(zooms[event.key] ?? 1);
    };
    until.addEventListener("abort", () => {
      orbit.dispose();
      this.#renderer.dispose();
      this.#renderer.forceContextLoss(); // browsers allow few contexts at once
    });
  }

  resize(width: number, height: number): void {
    if (width === 0 || height === 0) return;
    this.#renderer.setSize(width, height, false);
    this.camera.aspect = width / height;
    this.camera.zoom = Math.min(1, this.camera.aspect / 1.25); // a narrow view still holds the whole scene
    this.camera.updateProjectionMatrix();
  }

  render(): void {
    this.#renderer.render(this.scene, this.camera);
  }

  /** Returns where a point appears, in CSS pixels. */
  project(point: Triple): [number, number] {
    const { x, y } = new Vector3(...point).project(this.camera);
    const { clientWidth, clientHeight } = this.#renderer.domElement;
    return [((x + 1) / 2) * clientWidth, ((1 - y) / 2) * clientHeight];
  }
}
