import { type Digits, digitsOfDouble, fractionPart, groupDigits, keepDigits, wholePart } from "./digits.ts";

/** Java's `Formatter` rounds the shortest digits of a double half up, so 1.005 becomes 1.01. */
function rounded(number: Digits, count: number): Digits {
  return keepDigits(number, count, () => true);
}

function plain(number: Digits, places: number, flags: string): string {
  const kept = rounded(number, number.point + places);
  const whole = wholePart(kept) || "0";
  const point = places > 0 || flags.includes("#") ? "." : "";
  return (flags.includes(",") ? groupDigits(whole) : whole) + point + fractionPart(kept).padEnd(places, "0");
}

function scientific(number: Digits, places: number, flags: string): string {
  const { digits, point } = rounded(number, places + 1);
  const power = digits === "" ? 0 : point - 1;
  const mantissa = plain({ digits, point: point - power }, places, flags);
  return `${mantissa}e${power < 0 ? "-" : "+"}${String(Math.abs(power)).padStart(2, "0")}`;
}

function general(number: Digits, precision: number, flags: string): string {
  const kept = rounded(number, precision);
  const point = kept.digits === "" ? 1 : kept.point;
  return point > -4 && point <= precision ? plain(kept, precision - point, flags) : scientific(kept, precision - 1, "");
}

function hexadecimal(magnitude: number, places: number | undefined): string {
  let power = magnitude === 0 ? 0 : Math.max(Math.floor(Math.log2(magnitude)), -1022);
  if (magnitude < 2 ** power && magnitude > 0 && power > -1022) power--;
  const unit = 16 ** Math.min(Math.max(places ?? 13, 1), 13);
  let mantissa = Math.round((magnitude / 2 ** power) * unit) / unit;
  if (mantissa === 2) [mantissa, power] = [1, power + 1];
  const [whole, fraction = "0"] = mantissa.toString(16).split(".");
  return `0x${whole}.${fraction.padEnd(places ?? 0, "0")}p${power}`;
}

/** The magnitude of a finite double under `%e`, `%f`, `%g` or `%a`. */
export function printFloating(value: number, conversion: string, precision: number | undefined, flags: string): string {
  if (conversion === "a") return hexadecimal(Math.abs(value), precision);
  const number = digitsOfDouble(value);
  if (conversion === "g") return general(number, Math.max(precision ?? 6, 1), flags);
  return (conversion === "e" ? scientific : plain)(number, precision ?? 6, flags);
}
