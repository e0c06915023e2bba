export type DecimalMark = "." | ",";

/** Digits in threes, or in India's twos, with one kind of separator throughout. */
function numberPattern(mark: string, separators: string): RegExp {
  const grouped = String.raw`[1-9]\d{0,2}(?<gap>[${separators}])(?:(?:\d{3}\k<gap>)*|(?:\d\d\k<gap>)+)\d{3}`;
  return new RegExp(
    String.raw`^(?=[${mark}]?\d)(?<whole>0|[1-9]\d*|${grouped}|)(?:[${mark}](?<fraction>\d*))?(?<exponent>[eE][-+]?\d{1,3})?$`,
  );
}

const SPACING = " \u00a0\u202f\u2009'’";
const PATTERNS = { ".": numberPattern(".", `,${SPACING}`), ",": numberPattern(",", `.${SPACING}`) };
const SIGN_AND_CURRENCY = /^([-−+]?)(?:\p{Sc}\s?([-−]?))?(.*?)(?:\s?\p{Sc})?$/u;
/** Telephone numbers and network addresses, which only look like numbers. */
const LOOKALIKE = /^\+[\d ]{7,}$|^(?:(?:1?\d?\d|2[0-4]\d|25[0-5])(?:\.(?=\d)|$)){4}$/;
const MAX_LENGTH = 400;

/** A number as Hive spells it. One with leading zeros is a code, and so is not read. */
export function plainNumber(text: string, mark: DecimalMark): string | undefined {
  if (text.length > MAX_LENGTH || LOOKALIKE.test(text)) return undefined;
  if (/^(-?inf(inity)?)$/i.test(text)) return text.startsWith("-") ? "-Infinity" : "Infinity";
  // Accountants put a negative amount in brackets, or its sign at the end.
  const signed = text.replace(/^\((.*)\)$|^(.*\d)-$/, "-$1$2");
  const [, before = "", after = "", digits = ""] = SIGN_AND_CURRENCY.exec(signed) ?? [];
  const parts = PATTERNS[mark].exec(digits)?.groups;
  if (!parts || (before !== "" && after !== "")) return undefined;
  const sign = /[-−]/.test(before + after) ? "-" : "";
  const fraction = parts.fraction ? `.${parts.fraction}` : "";
  const plain = sign + (parts.whole.replaceAll(/\D/g, "") || "0") + fraction + (parts.exponent ?? "");
  return Number.isFinite(Number(plain)) ? plain : undefined;
}
