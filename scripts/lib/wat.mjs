import { readFile } from "node:fs/promises";

/** Compiles WebAssembly text to a JavaScript module whose default export is the binary. */
async function watModule(path) {
  const { default: loadWabt } = await import("wabt");
  const module = (await loadWabt()).parseWat(path, await readFile(path, "utf8"), { simd: true });
  module.validate();
  return `export default new Uint8Array([${module.toBinary({}).buffer}]);`;
}

export const watForEsbuild = {
  name: "wat",
  setup: (build) =>
    build.onLoad({ filter: /\.wat$/ }, async ({ path }) => ({ contents: await watModule(path) })),
};

export const watForVite = {
  name: "wat",
  load: (path) => (path.endsWith(".wat") ? watModule(path) : undefined),
};
