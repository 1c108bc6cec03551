// Opens the 3D views. three.js is fetched only here, and only if the browser can draw with it.

import { coreView } from "../arena/core";
import type { Player } from "../arena/player";
import { fetched, h } from "../dom";
import { avatars } from "./avatars";
import { flatEasel } from "./flat";

function hasWebGL(): boolean {
  const context = h("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

export async function solidView(player: Player, until: AbortSignal): Promise<HTMLElement> {
  if (hasWebGL()) return (await fetched(import("./solid"))).solid(player, until);
  const view = coreView(player, until);
  view.append(h("p", { className: "caption" }, "This browser has no WebGL, so the core is shown flat."));
  return view;
}

export async function avatarView(player: Player, until: AbortSignal): Promise<HTMLElement> {
  return avatars(player, hasWebGL() ? (await fetched(import("./figures"))).solidEasel : flatEasel, until);
}
