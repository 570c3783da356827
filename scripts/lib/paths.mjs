import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = resolve(fileURLToPath(import.meta.url), "../../..");

export const inRoot = (...parts) => join(ROOT, ...parts);

/** Downloaded editors. Several checkouts can share one through TAUTLINE_EDITOR_CACHE. */
export const EDITOR_CACHE = process.env.TAUTLINE_EDITOR_CACHE ?? inRoot(".cache", "editor");
