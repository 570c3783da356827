import { defineConfig } from "vitest/config";
import { boundImports } from "./test/support/bound-imports.mjs";
import { temporaryRoot } from "./test/support/temporary-folder.mjs";

// Workers are ended without warning, so this process is the one to clean up after them.
temporaryRoot();

// Time limits only catch hangs: they are wide, so that a busy machine fails nothing.
const project = (name, options) => ({
  plugins: [boundImports],
  test: {
    name,
    include: [`test/${name}/**/*.test.{ts,mjs}`],
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    ...options,
  },
});

export default defineConfig({
  test: {
    projects: [
      // Node reads these certificates at every start, and the hundreds of commands that the tests run use no network.
      project("unit", { env: { NODE_EXTRA_CA_CERTS: "" } }),
      project("package", { testTimeout: 180_000 }),
      project("ui", {
        fileParallelism: false,
        // Each failure waits out a limit.
        bail: 3,
        globalSetup: "test/support/global-setup.mjs",
        expect: { poll: { timeout: 30_000, interval: 100 } },
      }),
    ],
  },
});
