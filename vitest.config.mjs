import { defineConfig } from "vitest/config";
import { watForVite } from "./scripts/lib/wat.mjs";

const project = (name, options) => ({
  plugins: [watForVite],
  test: { name, include: [`test/${name}/**/*.test.{ts,mjs}`], ...options },
});

// Time limits only catch hangs: they are wide, so that a busy machine fails nothing.
export default defineConfig({
  test: {
    projects: [project("unit", { isolate: false, testTimeout: 60_000, hookTimeout: 60_000 })],
  },
});
