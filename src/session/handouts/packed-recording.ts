import type { Sliced } from "../../base/slices";
import { formatExact } from "../../math/format";
import type { PassNumber, Recording } from "../../verify/recording";

/** As much of a recording as it takes to play it back. Positions are text, since JSON has no NaN or infinity. */
export interface PackedRecording {
  readonly origin: Recording["origin"];
  readonly passes: readonly (PassNumber & { readonly positions: string })[];
}

export function* packRecording({ origin, passes }: Recording): Sliced<PackedRecording> {
  const packed = [];
  for (const { frame, substep, pass, positions } of passes) {
    packed.push({ frame, substep, pass, positions: Array.from(positions, formatExact).join(" ") });
    yield;
  }
  return { origin, passes: packed };
}

export function unpackRecording({ origin, passes }: PackedRecording): Recording {
  const numbersIn = (text: string): Float64Array => Float64Array.from(text.match(/\S+/g) ?? [], Number);
  return { origin, passes: passes.map((pass) => ({ ...pass, positions: numbersIn(pass.positions) })) };
}
