import type { Block } from "../columns/column.ts";
import type { NamedType } from "../types/hive-type.ts";

export interface GeneratedTable {
  readonly name: string;
  readonly columns: readonly NamedType[];
  readonly blocks: Block[];
}
