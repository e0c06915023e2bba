import * as levenshtein from "fastest-levenshtein";
import * as losslessJson from "lossless-json";
import RBush from "rbush";

/** What a function's file may import, besides `glasshive/udf` and other files. */
export const LIBRARIES: ReadonlyMap<string, object> = new Map<string, object>([
  ["fastest-levenshtein", levenshtein],
  ["lossless-json", losslessJson],
  ["rbush", { default: RBush }],
]);
