// A battle as the end of a URL. It holds the sources, and never reaches a server.

import type { Moment } from "./arena/player";
import { isSetup, type Setup } from "./setup";

const version = 1;
/** Eight sources of the largest size. */
const mostBytes = 10 << 20;

export interface Link extends Moment {
  setup: Setup;
}

export async function writeLink({ setup, ...moment }: Link): Promise<string> {
  const lineup = setup.lineup.map(({ language, source }) => ({ language, source }));
  const json = JSON.stringify({ version, setup: { ...setup, lineup }, ...moment });
  if (json.length > mostBytes) throw new Error(`These warriors are larger than the limit of ${mostBytes >> 20} MB for a link.`);
  const packed = await new Response(new Blob([json]).stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return new URL(`#/battle/${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`, location.href).href;
}

async function unpack(data: string): Promise<unknown> {
  const packed = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(new TextDecoderStream()).getReader();
  let json = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    json += chunk.value;
    if (json.length > mostBytes) return undefined;
  }
  return JSON.parse(json);
}

export async function readLink(data: string): Promise<Link> {
  const link = Object(await unpack(data).catch(() => undefined));
  if (link.version > version) throw new Error("This link was made by a later version of redmars.");
  if (!isSetup(link.setup) || !Number.isInteger(link.cycle)) throw new Error("This link is damaged. It may have been cut short.");
  return link;
}
