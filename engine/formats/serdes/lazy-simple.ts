import { type Cells, textAt } from "../cells/cells.ts";
import { layoutOf } from "./lazy-layout.ts";
import { Field, splitFields } from "./lazy-nested.ts";
import type { RowDecoder, SerDe, SerDeInput } from "./serde.ts";

const SHORT_LINES =
  "Lines with fewer fields than the table has columns were filled with NULL (is the delimiter right?)";
const LONG_LINES = "Lines with more fields than the table has columns lost the extra ones";

/** Hive's default format: delimited text with no quoting. */
export const lazySimple: SerDe = {
  className: "LazySimpleSerDe",
  open(input: SerDeInput): RowDecoder {
    const layout = layoutOf(input);
    const fields = input.columns.map(({ name, type }) => new Field(name, type, layout, 1));
    return {
      append(lines: Cells): void {
        splitFields(lines, fields, layout.separators[0], layout, (line, isShort) =>
          input.complain(isShort ? SHORT_LINES : LONG_LINES, lines.starts[line], textAt(lines, line)),
        );
        for (const field of fields) field.flush(lines.bytes);
      },
      finish: () => fields.map((field) => field.decoder.finish()),
    };
  },
};
