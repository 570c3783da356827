import { custom } from "./custom";
import { matter } from "./matter";
import { planck } from "./planck";
import { rapier } from "./rapier";
import type { TunedEngine } from "./tuning";

/** The first that takes a world runs it. A game that steps itself does so whatever its world is. */
export const ENGINES: readonly TunedEngine[] = [custom, matter, planck, rapier];
