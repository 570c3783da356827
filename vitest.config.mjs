import { defineConfig } from "vitest/config";
import { watForVite } from "./scripts/lib/wat.mjs";
import { temporaryRoot } from "./test/support/temporary-folder.mjs";

// Workers are ended without warning, so this process is the one to clean up after them.
temporaryRoot();

// Time limits only catch hangs: they are wide, so that a busy machine fails nothing.
const project = (name, options) => ({
  plugins: [watForVite],
  test: {
    name,
    include: [`test/${name}/**/*.test.{ts,mjs}`],
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 240_000,
    ...options,
  },
});

export default defineConfig({
  test: {
    projects: [
      project("unit"),
      project("package"),
      project("ui", {
        fileParallelism: false,
        globalSetup: "test/support/global-setup.mjs",
        expect: { poll: { timeout: 30_000, interval: 50 } },
      }),
    ],
  },
});
