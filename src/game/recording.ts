// A game's run as text, for a page that has neither Node nor the engine. None of the game's code goes into it.
import type { Sliced } from "../base/slices";
import { formatWhole } from "../math/format";
import type { GameTape } from "./game-tape";
import type { Detail, GameProcess, Opening, Played } from "./messages";

/** For the ends of frames, and for the work inside them. */
const MOST_BYTES = { ends: 12e6, details: 6e6 };
const ARRAYS = { Float64Array, Int32Array };
const CHUNK = 3 * 1024;

/** The first so many frames, or as many as fit. The earliest have their work in detail. */
export function* packRecording(tape: GameTape, frames: number, caveats: () => string[]): Sliced<string> {
  const { opening } = tape;
  const ends: Float64Array[] = [];
  const details: Detail[] = [];
  let [endBytes, detailBytes, watches] = [0, 0, tape.about.stages.length > 0];
  for (let frame = 0; frame < frames && endBytes < MOST_BYTES.ends; frame++) {
    tape.aim(watches ? Math.min(frames, frame + 10) : frames, watches ? frame : Infinity, watches);
    for (let waiting; (frame < tape.frames || !tape.ending) && (waiting = tape.fetch(frame, watches));)
      yield waiting;
    if (frame >= tape.frames) break;
    const end = tape.endOf(frame + 1);
    ends.push(end.values.subarray(end.at, end.at + tape.lengthOf(end)));
    endBytes += ends[frame].byteLength;
    const detail: Detail | null | undefined = watches ? tape.detailOf(frame) : null;
    if (detail) detailBytes += detail.items.byteLength + detail.changes.byteLength;
    watches = Boolean(detail) && detailBytes <= MOST_BYTES.details;
    if (detail && watches) details.push(detail);
    yield;
  }

  const played = (from: number, to: number): Played["ends"] => {
    const some = ends.slice(from, to);
    const values = new Float64Array(some.reduce((sum, { length }) => sum + length, 0));
    some.reduce((at, end) => (values.set(end, at), at + end.length), 0);
    return { values, rosters: some.map((_, place) => tape.endOf(from + place + 1).roster) };
  };
  const { start } = opening;
  const later = {
    nodes: tape.things.nodes.slice(start.nodes.length),
    joints: tape.things.joints.slice(start.joints.length),
  };
  const isCut = ends.length < frames && endBytes >= MOST_BYTES.ends;
  const limits = [
    isCut && `The page had room for only ${formatWhole(ends.length)} frames.`,
    !watches &&
      tape.about.stages.length > 0 &&
      `After frame ${formatWhole(details.length)} the page has only whole frames.`,
  ];
  const recording: Opening = {
    ...opening,
    about: { ...tape.about, caveats: [...caveats(), ...limits.filter((limit) => typeof limit === "string")] },
    recorded: [
      { ...later, ends: played(0, details.length), details },
      {
        ...{ nodes: [], joints: [], details: [] },
        ends: played(details.length, ends.length),
        failure: ends.length === tape.frames ? tape.ending?.fault : undefined,
      },
    ],
  };
  return JSON.stringify(recording, pack);
}

/** Stands in for a game's process, which is asked only to open. */
export function recordedProcess(recording: string): GameProcess {
  return { call: async () => JSON.parse(recording, unpack), end: () => {} };
}

/** JSON has no typed arrays, NaN or infinity. */
function pack(_: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) return { $: "number", text: String(value) };
  if (!(value instanceof Float64Array || value instanceof Int32Array)) return value;
  const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  let text = "";
  for (let at = 0; at < bytes.length; at += CHUNK)
    text += btoa(String.fromCharCode(...bytes.subarray(at, at + CHUNK)));
  return { $: value instanceof Int32Array ? "Int32Array" : "Float64Array", text };
}

function unpack(_: string, value: { $?: keyof typeof ARRAYS | "number"; text: string } | null): unknown {
  if (value?.$ === "number") return Number(value.text);
  if (!value?.$ || !Object.hasOwn(ARRAYS, value.$)) return value;
  const characters = atob(value.text);
  return new ARRAYS[value.$](
    new Uint8Array(characters.length).map((__, at) => characters.charCodeAt(at)).buffer,
  );
}
