const NOT_LATIN = /^(?:(?![\p{Script=Latin}0-9])[\p{L}\p{M}\p{Nd}])+$/u;
const SIGNS: Readonly<Record<string, string>> = {
  BracketLeft: "[",
  BracketRight: "]",
  Minus: "-",
  Equal: "=",
};

/**
 * The key of a shortcut, with letters in upper case. One that types another script, such as Cyrillic or Thai, counts
 * as what a US keyboard has in its place.
 */
export function shortcutKey({ key, code }: Pick<KeyboardEvent, "key" | "code">): string {
  if (NOT_LATIN.test(key)) return SIGNS[code] ?? /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? key;
  return key.length === 1 ? key.toUpperCase() : key;
}
