// Builds the command, and starts the served and the static site on loopback.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFile, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";

const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Starts redmars serve, and returns its address and a way to stop it. */
export async function serve(...flags: string[]) {
  const server = spawn(process.env.REDMARS, ["serve", "--addr", "127.0.0.1:0", "--json", ...flags], { stdio: ["ignore", "pipe", "inherit"] });
  const [announcement] = await once(server.stdout, "data");
  return { url: JSON.parse(announcement).url as string, stop: () => server.kill() };
}

export default async function start() {
  const folder = mkdtempSync(join(tmpdir(), "redmars-arena-"));
  process.env.REDMARS = join(folder, "redmars");
  const inCheckout = { cwd: "../../..", stdio: "inherit" } as const;
  execFileSync("go", ["build", "-o", process.env.REDMARS, "./cmd/redmars"], inCheckout);
  const served = await serve();
  process.env.SERVED_URL = served.url;

  // Below the root, as project pages are hosted.
  const projects = process.argv.filter((_, i) => process.argv[i - 1] === "--project");
  if (projects.length === 0 || projects.includes("static")) execFileSync(process.env.REDMARS, ["site", join(folder, "arena")], inCheckout);
  const host = createServer((request, response) => {
    const path = new URL(request.url, "http://host").pathname.replace(/\/$/, "/index.html");
    readFile(join(folder, path), (error, data) => response.writeHead(error ? 404 : 200, { "Content-Type": types[extname(path)] ?? "application/octet-stream" }).end(data));
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  process.env.STATIC_URL = `http://127.0.0.1:${(host.address() as AddressInfo).port}/arena/`;

  return () => {
    served.stop();
    host.close();
    rmSync(folder, { recursive: true });
  };
}
