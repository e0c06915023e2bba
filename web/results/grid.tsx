import { useVirtualizer } from "@tanstack/react-virtual";
import { range } from "d3";
import { type KeyboardEvent, type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { ResultSummary } from "../runtime/protocol.ts";
import { strings } from "../strings.ts";
import { useSize } from "../ui/use-size.ts";
import { cellWidth, fillWidth, widenColumns } from "./column-widths.ts";
import { type Row, useCells } from "./use-cells.ts";
import { useLongScroll } from "./use-long-scroll.ts";

const ROW_HEIGHT = 26;
const HEADER_HEIGHT = 42;
const OVERSCAN = 6;
/** Of a longer value, only this many characters are put in the page. */
const LONGEST_CELL = 2000;
const NUMERIC = /^(tinyint|smallint|int|bigint|float|double|decimal)\b/;

interface Cell {
  readonly row: number;
  readonly column: number;
}

function cellAfterKey(event: KeyboardEvent, { row, column }: Cell, pageRows: number): Cell | undefined {
  const far = event.ctrlKey || event.metaKey;
  const moves: Record<string, Cell | undefined> = {
    ArrowUp: { row: far ? 0 : row - 1, column },
    ArrowDown: { row: far ? Infinity : row + 1, column },
    ArrowLeft: { row, column: column - 1 },
    ArrowRight: { row, column: column + 1 },
    PageUp: { row: row - pageRows, column },
    PageDown: { row: row + pageRows, column },
    Home: { row: far ? 0 : row, column: 0 },
    End: { row: far ? Infinity : row, column: Infinity },
  };
  return moves[event.key];
}

/** Columns grow to suit the rows that come into view, and never shrink back. */
function useColumnWidths({ columns }: ResultSummary, rows: readonly Row[], room: number): number[] {
  const [measured, setMeasured] = useState(() => ({ rows, widths: widenColumns(columns, rows) }));
  if (measured.rows !== rows) setMeasured({ rows, widths: widenColumns(columns, rows, measured.widths) });
  return useMemo(() => fillWidth(measured.widths, room), [measured, room]);
}

export function Grid({ result }: { result: ResultSummary }): ReactNode {
  const { columns, rowCount } = result;
  const scroller = useRef<HTMLDivElement>(null);
  const size = useSize(scroller);
  const view = Math.max(size.height - HEADER_HEIGHT, 0);
  const scroll = useLongScroll(scroller, rowCount * ROW_HEIGHT, view);
  const first = Math.max(Math.floor(scroll.offset / ROW_HEIGHT) - OVERSCAN, 0);
  const end = Math.min(Math.ceil((scroll.offset + view) / ROW_HEIGHT) + OVERSCAN, rowCount);
  const loaded = useCells(result, first, end);
  const [active, setActive] = useState<Cell>({ row: 0, column: 0 });

  const gutter = cellWidth(String(rowCount));
  const widths = useColumnWidths(result, loaded.rows, size.width - gutter);
  // oxlint-disable-next-line react/incompatible-library -- the React Compiler is not in use
  const across = useVirtualizer({
    horizontal: true,
    count: columns.length,
    getScrollElement: () => scroller.current,
    estimateSize: (column) => widths[column],
    paddingStart: gutter,
    scrollPaddingStart: gutter,
    overscan: 4,
  });
  useLayoutEffect(() => across.measure(), [across, widths]);
  const visible = across.getVirtualItems();
  const width = across.getTotalSize();
  const alignment = (column: number): string => (NUMERIC.test(columns[column].type) ? "number" : "");

  const onKeyDown = (event: KeyboardEvent): void => {
    const wanted = cellAfterKey(event, active, Math.floor(view / ROW_HEIGHT));
    if (!wanted) return;
    event.preventDefault();
    const row = Math.max(Math.min(wanted.row, rowCount - 1), 0);
    const column = Math.max(Math.min(wanted.column, columns.length - 1), 0);
    setActive({ row, column });
    across.scrollToIndex(column);
    scroll.scrollTo(Math.min(Math.max(scroll.offset, (row + 1) * ROW_HEIGHT - view), row * ROW_HEIGHT));
  };

  const renderRow = (row: number): ReactNode => {
    const cells: Row | undefined = loaded.rows[row - loaded.start];
    return (
      <div
        key={row}
        role="row"
        aria-rowindex={row + 2}
        style={{ top: row * ROW_HEIGHT + scroll.shift, height: ROW_HEIGHT }}
      >
        <div className="row-number" aria-hidden style={{ width: gutter }}>
          {row + 1}
        </div>
        {cells &&
          visible.map(({ index, start, size: cellSize }) => {
            const value = cells[index];
            const text = value && value.length > LONGEST_CELL ? `${value.slice(0, LONGEST_CELL)}…` : value;
            const isActive = row === active.row && index === active.column;
            return (
              <div
                key={index}
                id={`cell-${row}-${index}`}
                role="gridcell"
                aria-colindex={index + 1}
                aria-selected={isActive}
                className={`${alignment(index)} ${text === null ? "null" : ""}`}
                style={{ left: start, width: cellSize }}
                title={text ?? undefined}
                onPointerDown={() => setActive({ row, column: index })}
              >
                {text ?? "NULL"}
              </div>
            );
          })}
      </div>
    );
  };

  return (
    <div
      ref={scroller}
      className="grid"
      role="grid"
      tabIndex={0}
      aria-label={strings.results.grid}
      aria-rowcount={rowCount + 1}
      aria-colcount={columns.length}
      aria-activedescendant={loaded.rows[active.row - loaded.start] && `cell-${active.row}-${active.column}`}
      onKeyDown={onKeyDown}
    >
      <div role="row" aria-rowindex={1} className="grid-header" style={{ width, height: HEADER_HEIGHT }}>
        {visible.map(({ index, start, size: cellSize }) => (
          <div
            key={index}
            role="columnheader"
            aria-colindex={index + 1}
            className={alignment(index)}
            style={{ left: start, width: cellSize }}
            title={`${columns[index].name} ${columns[index].type}`}
          >
            <strong>{columns[index].name}</strong>
            <small>{columns[index].type}</small>
          </div>
        ))}
      </div>
      <div role="rowgroup" style={{ width, height: scroll.height }}>
        {range(first, end).map(renderRow)}
      </div>
    </div>
  );
}
