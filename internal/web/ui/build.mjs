// Bundles the pages into the folders that Go embeds. An argument names one page to build alone.
import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

/** @type {import("esbuild").BuildOptions} */
const common = { bundle: true, minify: true, target: "es2022", legalComments: "none", metafile: true, logLevel: "warning" };

/**
 * Returns the licences of the packages that went into a bundle.
 * @param {string[]} inputs
 */
function licences(inputs) {
  const packages = new Set(inputs.flatMap((file) => file.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  return [...packages].sort().map((folder) => `${folder.replace("node_modules/", "")}\n\n${readFileSync(`${folder}/LICENSE`, "utf8")}`);
}

/**
 * @param {string} source
 * @param {string} outdir
 * @param {import("esbuild").BuildOptions[]} builds
 */
function page(source, outdir, builds) {
  rmSync(outdir, { recursive: true, force: true });
  const inputs = builds.flatMap((options) => Object.keys(buildSync({ ...common, outdir, ...options }).metafile?.inputs ?? {}));
  copyFileSync(`${source}/index.html`, `${outdir}/index.html`);
  if (licences(inputs).length > 0) writeFileSync(`${outdir}/licences.txt`, licences(inputs).join("\n\n"));
}

const [only] = process.argv.slice(2);
if (only !== "setups") {
  page("src", "../dist", [
    { entryPoints: ["src/main.ts"], format: "esm", splitting: true },
    { entryPoints: ["src/engine/worker.ts"], format: "esm", external: ["./wasm_exec.js"] },
  ]);
  copyFileSync("src/icon.svg", "../dist/icon.svg");
}
if (only !== "arena" && existsSync("src/setups")) {
  const helpers = readdirSync("src/setups").filter((name) => name.endsWith("Helper.ts"));
  page("src/setups", "../setups/dist", [
    { entryPoints: ["src/setups/main.ts"], format: "esm" },
    { entryPoints: helpers.map((name) => `src/setups/${name}`), format: "iife" },
  ]);
}
