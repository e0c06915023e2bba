import type { FileFormat, Name, PartitionSpec, Property, QualifiedName, Quoted, Spanned } from "./common.ts";
import type { Bucketing, ColumnDefinition, Constraint, Skew } from "./definitions.ts";
import type { Query } from "./queries.ts";

export interface AlterDatabase extends Spanned {
  readonly kind: "alter-database";
  readonly name: Name;
  readonly action: Extract<AlterAction, { kind: "set-properties" | "set-location" | "set-owner" }>;
}

/** `ALTER TABLE|VIEW name [PARTITION (...)] action` */
export interface AlterTable extends Spanned {
  readonly kind: "alter-table";
  readonly table: QualifiedName;
  /** Whether the statement says ALTER VIEW. */
  readonly view: boolean;
  readonly partition?: PartitionSpec;
  readonly action: AlterAction;
}

/** One comparison of `DROP PARTITION (ds < '2024', hr = 1)`. */
export interface PartitionCondition extends Spanned {
  readonly column: Name;
  readonly operator: "=" | "<>" | "<" | "<=" | ">" | ">=";
  readonly value: string | null;
}

export interface PartitionFilter extends Spanned {
  readonly conditions: readonly PartitionCondition[];
}

export type AlterAction =
  | { readonly kind: "rename"; readonly to: QualifiedName }
  | { readonly kind: "rename-partition"; readonly to: PartitionSpec }
  | { readonly kind: "set-properties"; readonly properties: readonly Property[] }
  | { readonly kind: "unset-properties"; readonly keys: readonly Quoted[]; readonly ifExists: boolean }
  | {
      readonly kind: "add-columns" | "replace-columns";
      readonly columns: readonly ColumnDefinition[];
      readonly cascade: boolean;
    }
  | {
      readonly kind: "change-column";
      readonly from: Name;
      readonly to: ColumnDefinition;
      readonly constraints: readonly Constraint[];
      readonly first: boolean;
      readonly after?: Name;
      readonly cascade: boolean;
    }
  /** `PARTITION COLUMN (name type)` */
  | { readonly kind: "change-partition-column"; readonly column: ColumnDefinition }
  | {
      readonly kind: "add-partitions";
      readonly ifNotExists: boolean;
      readonly partitions: readonly (PartitionSpec & { readonly location?: Quoted })[];
    }
  | { readonly kind: "drop-partitions"; readonly ifExists: boolean; readonly filters: readonly PartitionFilter[] }
  | { readonly kind: "exchange-partition"; readonly partition: PartitionSpec; readonly from: QualifiedName }
  /** SET SERDE, or with no class SET SERDEPROPERTIES. */
  | { readonly kind: "set-serde"; readonly className?: string; readonly properties: readonly Property[] }
  | { readonly kind: "set-file-format"; readonly format: FileFormat }
  | { readonly kind: "set-location"; readonly location: Quoted }
  | { readonly kind: "set-owner"; readonly owner: Name }
  /** With no bucketing, NOT CLUSTERED. */
  | { readonly kind: "set-bucketing"; readonly bucketing?: Bucketing }
  | { readonly kind: "set-bucket-count"; readonly count: number }
  | { readonly kind: "not-sorted" }
  /** With no skew, NOT SKEWED. */
  | { readonly kind: "set-skew"; readonly skew?: Skew }
  | { readonly kind: "add-constraint"; readonly constraint: Constraint }
  | { readonly kind: "drop-constraint"; readonly name: Name }
  | { readonly kind: "update-statistics"; readonly column?: Name; readonly properties: readonly Property[] }
  /** `ALTER VIEW name AS query`, with the query's text after substitution. */
  | { readonly kind: "set-query"; readonly query: Query; readonly text: string }
  /** TOUCH, CONCATENATE, ARCHIVE and the like, which rearrange files and change no row or column. */
  | { readonly kind: "maintain"; readonly operation: string };
