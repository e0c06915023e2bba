/** The table property that holds a statistic which a user gave for a column, such as `numDVs`. */
export function columnStatisticKey(column: string, statistic: string): string {
  return `column.${column}.${statistic}`;
}
