import { apart } from "../../base/apart.ts";

/** Moves the values below `pivot`, or with `orEqual` up to it, to the front of a range, and gives where they end. */
const partition = apart((values: Float64Array, start: number, end: number, pivot: number, orEqual: boolean): number => {
  let front = start;
  // Swapping every value leaves no branch to mispredict, which is most of the cost of the usual way.
  for (let i = start; i < end; i++) {
    const value = values[i];
    values[i] = values[front];
    values[front] = value;
    front += orEqual ? Number(value <= pivot) : Number(value < pivot);
  }
  return front;
});

/** Reorders a range so that `place` has the value that sorting would put there, with none greater before it or less after. */
export function selectAt(values: Float64Array, start: number, end: number, place: number): void {
  for (let [low, high] = [start, end]; high - low > 1;) {
    const pivot = values[low + Math.floor(Math.random() * (high - low))];
    const below = partition(values, low, high, pivot, false);
    if (place < below) high = below;
    else if (below > low) low = below;
    else if ((low = partition(values, low, high, pivot, true)) > place) return;
  }
}
