import { quote } from "./words";

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const WITH_COMMA = /^([+-]?\d+),(\d+)$/;
const GROUPED = /^[+-]?\d{1,3}([,.'’_\s]\d{3})+([.,]\d+)?$/;
const WITH_UNIT = /^([+-]?\d+(?:\.\d+)?)\s*([\p{L}%°][\p{L}/²\s]*)$/u;
const LONGEST = 100;

/** Word processors turn a minus into a dash, and some keyboards type full-width digits. */
function plain(text: string): string {
  return text.normalize("NFKC").trim().replace(/[−–]/g, "-");
}

/** The number that a text can only mean, such as `1.5`, `+.5`, `−2` or `1/60`. */
export function numberIn(text: string): number | undefined {
  if (text.length > LONGEST) return undefined;
  const parts = plain(text)
    .split("/")
    .map((part) => part.trim());
  if (parts.length > 2 || !parts.every((part) => DECIMAL.test(part))) return undefined;
  const value = Number(parts[0]) / Number(parts[1] ?? 1);
  return Number.isNaN(value) ? undefined : value;
}

/** Why a text that looks like a number is not taken for one, and the numbers that it may mean. */
export function doubtAbout(text: string): { cause: string; meanings: number[] } | undefined {
  if (text.length > LONGEST) return undefined;
  const written = plain(text);
  const comma = WITH_COMMA.exec(written);
  if (comma) {
    const [decimal, whole] = [Number(`${comma[1]}.${comma[2]}`), Number(comma[1] + comma[2])];
    return comma[2].length === 3 && Number(comma[1]) !== 0
      ? {
          cause: `the comma in ${quote(text)} may mark decimals or thousands; write ${decimal} or ${whole}`,
          meanings: [decimal, whole],
        }
      : { cause: `${quote(text)} has a decimal comma; write ${decimal}, with a point`, meanings: [decimal] };
  }
  if (GROUPED.test(written)) {
    return {
      cause: `${quote(text)} has a thousands separator; write only digits and a decimal point`,
      meanings: [],
    };
  }
  const unit = WITH_UNIT.exec(written);
  if (!unit) return undefined;
  const cause = `${quote(text)} has a unit; write the number alone, in the units of the rest of the scene`;
  return { cause, meanings: [Number(unit[1])] };
}
