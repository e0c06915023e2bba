import type { Cluster } from "../runtime/scheduler/cluster.ts";
import type { Catalog } from "../storage/catalog/catalog.ts";
import { sizeOf } from "../storage/catalog/partitions.ts";
import type { Table } from "../storage/catalog/table.ts";
import type { State } from "./statements/context.ts";

/** Telling workers about tables visits every partition, so among many it is done once per this many partitions. */
const PARTITIONS_PER_CHANGE = 64;

function storedData(tables: readonly Table[]): unknown[] {
  return tables.map(({ partitions }) => partitions).filter((partitions) => sizeOf(partitions).files > 0);
}

/** Tells the workers which tables there are, so that they cache those and let go of the others. */
export class TableAnnouncer {
  readonly #cluster: Cluster;
  #unannouncedChanges = 0;

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
  }

  changed(before: Catalog, { catalog, settings }: State): void {
    const tables = catalog.tables();
    const [old, current] = [storedData(before.tables()), storedData(tables)];
    if (old.length === current.length && old.every((partitions, i) => partitions === current[i])) return;
    const partitions = tables.reduce((sum, table) => sum + table.partitions.length, 0);
    if (++this.#unannouncedChanges * PARTITIONS_PER_CHANGE < partitions && current.length >= old.length) return;
    this.#unannouncedChanges = 0;
    this.#cluster.placement.keep(tables, settings);
  }
}
