import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const VARIABLE = "TAUTLINE_TEST_TEMP";

/** The first process to ask owns the folder and removes it on exit; those it starts share it. */
export function temporaryRoot() {
  if (!process.env[VARIABLE]) {
    const root = realpathSync(mkdtempSync(join(tmpdir(), "tautline-")));
    process.env[VARIABLE] = root;
    process.on("exit", () => rmSync(root, { recursive: true, force: true, maxRetries: 3 }));
  }
  mkdirSync(process.env[VARIABLE], { recursive: true });
  return process.env[VARIABLE];
}

/** A new empty folder outside the checkout, which is gone after the run. */
export const temporaryFolder = () => mkdtempSync(join(temporaryRoot(), "t"));
