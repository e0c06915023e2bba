import { useEffect, useState } from "react";
import { ask } from "../runtime/client.ts";
import type { ResultSummary } from "../runtime/protocol.ts";

const PAGE_ROWS = 50;

export type Row = readonly (string | null)[];

/** Fetches the pages that hold the rows from `first` up to `end`, and keeps no others. */
export function useCells(result: ResultSummary, first: number, end: number): { start: number; rows: readonly Row[] } {
  const [loaded, setLoaded] = useState({ start: 0, rows: [] as readonly Row[] });
  const start = Math.floor(first / PAGE_ROWS) * PAGE_ROWS;
  const stop = Math.min(Math.ceil(end / PAGE_ROWS) * PAGE_ROWS, result.rowCount);
  useEffect(() => {
    let isWanted = true;
    void ask((coordinator) => coordinator.cells(result.id, start, stop)).then((rows) => {
      if (isWanted) setLoaded({ start, rows });
    });
    return (): void => {
      isWanted = false;
    };
  }, [result.id, start, stop]);
  return loaded;
}
