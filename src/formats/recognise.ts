import type { SceneFormat } from "./registry";

// What a text is, by its content. Readers go by a file's name: this explains a text that one of them cannot read.

const BINARY_SAMPLE = 512;
const SAMPLE = 1 << 16;

/** True if the start of the text has control characters that no editor writes. */
export function looksBinary(text: string): boolean {
  let controls = 0;
  for (let at = 0; at < Math.min(text.length, BINARY_SAMPLE); at++) {
    const code = text.charCodeAt(at);
    if (code < 9 || (code > 13 && code < 26)) controls++;
  }
  return controls > 1;
}

const WANTED = 'a scene has "particles", "bodies" or "builders"';
export const NO_SCENE = `this file holds no scene, so there is nothing to run; ${WANTED}`;

/** Whether the first point has `x` as a key of its own, or the first stick `p0`. No scene has either. */
export function isVerletToy(text: string): boolean {
  return /\b(points|particles|nodes|sticks|links|constraints)["']?\s*:\s*\[\s*\{([^{}]*?["'\s,])?(x|p0)["']?\s*:/i.test(
    text,
  );
}

const unread = (what: string): string => `this is ${what}, which Tautline does not read; ${WANTED}`;

type Sign = Pick<RegExp, "test">;

/** The first whose `start` fits the text past its leading comments, and that has all its `signs`, is the one. */
const FILE_KINDS = {
  pwe: {
    start: /^(world|systems|import|funcs)\b/,
    signs: [/^\s*(world|systems)\s*\{/m],
    advice: "this is a joint file, not JSON; give it a name that ends in .pwe",
  },
  game: {
    start: /^[^{[]/,
    signs: [/\bexports?\b/, /\bcreateWorld\b/],
    advice:
      "this is a game, which runs only from a file whose name ends in .js, .mjs, .cjs, .ts, .mts or .cts",
  },
  obj: {
    start: /^(v[ntp]?|o|g|s|mtllib|usemtl)\s/i,
    signs: [/^[ \t]*v[ \t]+[-+.\d]/im],
    advice: 'this is an OBJ mesh, not a scene; "tautline import" writes a scene in which it hangs',
  },
  trace: {
    start: /^\{[^{}]*"positions"\s*:[^{}]*\}\s*,?\s*\{/,
    signs: [],
    advice:
      'this is a trace, not a scene; check it against its scene with "tautline verify SCENE --trace FILE"',
  },
  rube: {
    start: /^\{/,
    signs: [/"(stepsPerSecond|allowSleep|autoClearForces)"\s*:/, /"(body|metaworld|metabody)"\s*:/],
    advice: unread("a Box2D world from the R.U.B.E editor"),
  },
  jbeam: {
    start: /^\{/,
    signs: [/"slotType"\s*:|\[\s*"id"[\s,]*"posX"|\[\s*"id1:"/],
    advice: unread("a JBeam file from BeamNG"),
  },
  gltf: {
    start: /^\{/,
    signs: [/"asset"\s*:\s*\{[^}]*"version"/],
    advice: 'this is a glTF model, which Tautline does not read; export it as OBJ, for "tautline import"',
  },
  toy: {
    start: /^\{/,
    signs: [{ test: isVerletToy }],
    advice:
      'these are points and sticks as a Verlet toy saves them; "tautline import" writes them as a scene',
  },
  json: {
    start: /^\{\s*["/}]/,
    signs: [],
    advice: "this is JSON, not a joint file; give it a name that ends in .scene.json",
  },
} satisfies Record<string, { start: RegExp; signs: Sign[]; advice: string }>;

type FileKind = keyof typeof FILE_KINDS;

export function recognise(text: string): FileKind | undefined {
  const sample = text.slice(0, SAMPLE).replace(/^(\s|(#|\/\/).*|\/\*[^]*?\*\/)+/, "");
  // Whatever else it holds, a text with one of our lists is ours.
  if (sample.startsWith("{") && /"(particles|builders|bodies)"\s*:/.test(text)) return "json";
  return (Object.keys(FILE_KINDS) as FileKind[]).find((kind) => {
    const { start, signs } = FILE_KINDS[kind];
    return start.test(sample) && signs.every((sign: Sign) => sign.test(sample));
  });
}

/** What a text is and what to do with it, if it is known to be something other than this format. */
export function mistakenFormat(text: string, format: SceneFormat): string | undefined {
  const kind = recognise(text);
  return kind === undefined || kind === format ? undefined : FILE_KINDS[kind].advice;
}
