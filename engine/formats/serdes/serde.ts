import type { Column } from "../../columns/column.ts";
import type { NamedType } from "../../types/hive-type.ts";
import type { Cells, Complain } from "../cells/cells.ts";

/** Turns lines into the columns of one block after another. */
export interface RowDecoder {
  append(lines: Cells): void;
  /** The rows since the last call. */
  finish(): readonly Column[];
}

export interface SerDeInput {
  readonly columns: readonly NamedType[];
  /** The SerDe's properties, over the table's. */
  readonly properties: Readonly<Record<string, string | undefined>>;
  readonly complain: Complain;
  /** Fails the load, for a line that Hive would fail on. */
  readonly refuse: (...problem: Parameters<Complain>) => never;
}

export interface SerDe {
  /** The Java class's name, without its package. */
  readonly className: string;
  open(input: SerDeInput): RowDecoder;
}
