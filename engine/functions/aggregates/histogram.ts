import { JavaRandom } from "../math/java-random.ts";

/** Hive breaks ties between gaps with a generator that starts here. */
const SEED = 31183;

/** Up to this many bins, each value is placed as it comes, as in Hive. That costs a pass over the bins each time. */
const MAX_EAGER_BINS = 256;

/** A larger histogram takes in this many values for each bin at once. */
const VALUES_PER_BIN = 4;

/** Ben-Haim and Tom-Tov's streaming histogram: when there are too many bins, the two that are closest become one. */
export class Histogram {
  readonly #limit: number;
  /** In ascending order. */
  #centres: number[] = [];
  #heights: number[] = [];
  #waiting: number[] = [];
  #random: JavaRandom | undefined;

  constructor(limit: number) {
    this.#limit = limit;
  }

  add(value: number): void {
    if (this.#limit > MAX_EAGER_BINS) {
      if (this.#waiting.push(value) >= this.#limit * VALUES_PER_BIN) this.#settle();
      return;
    }
    let bin = 0;
    while (bin < this.#centres.length && this.#centres[bin] < value) bin++;
    if (this.#centres[bin] === value) this.#heights[bin]++;
    else {
      this.#centres.splice(bin, 0, value);
      this.#heights.splice(bin, 0, 1);
      this.#trim();
    }
  }

  /** Takes in bins that are in ascending order. */
  merge(centres: ArrayLike<number>, heights?: readonly number[]): void {
    const [ownCentres, ownHeights] = [this.#centres, this.#heights];
    [this.#centres, this.#heights] = [[], []];
    for (let own = 0, other = 0; own < ownCentres.length || other < centres.length;) {
      const isOwn = other === centres.length || (own < ownCentres.length && ownCentres[own] <= centres[other]);
      const height = isOwn ? ownHeights[own] : (heights?.[other] ?? 1);
      const centre = isOwn ? ownCentres[own++] : centres[other++];
      if (centre === this.#centres.at(-1)) this.#heights[this.#heights.length - 1] += height;
      else {
        this.#centres.push(centre);
        this.#heights.push(height);
      }
    }
    this.#trim();
  }

  /** A copy of the centres and the heights. */
  bins(): [centres: number[], heights: number[]] {
    this.#settle();
    return [this.#centres.slice(), this.#heights.slice()];
  }

  #settle(): void {
    if (this.#waiting.length > 0) this.merge(new Float64Array(this.#waiting).sort());
    this.#waiting = [];
  }

  #trim(): void {
    while (this.#centres.length > this.#limit) {
      if (this.#limit > MAX_EAGER_BINS) this.#joinCloseBins();
      else this.#joinClosestBins();
    }
  }

  #joinClosestBins(): void {
    const centres = this.#centres;
    const random = (this.#random ??= new JavaRandom(SEED));
    let [closest, narrowest, ties] = [0, centres[1] - centres[0], 1];
    for (let bin = 1; bin < centres.length - 1; bin++) {
      const gap = centres[bin + 1] - centres[bin];
      if (gap < narrowest) [closest, narrowest, ties] = [bin, gap, 1];
      else if (gap === narrowest && random.nextDouble() <= 1 / ++ties) closest = bin;
    }
    this.#joinWithNext(closest);
    centres.splice(closest + 1, 1);
    this.#heights.splice(closest + 1, 1);
  }

  /** Joins, in one pass, the pairs of bins across the narrowest gaps. No bin is joined twice. */
  #joinCloseBins(): void {
    const [centres, heights] = [this.#centres, this.#heights];
    const gaps = new Float64Array(centres.length - 1);
    for (let bin = 0; bin < gaps.length; bin++) gaps[bin] = centres[bin + 1] - centres[bin];
    let excess = centres.length - this.#limit;
    const widest = gaps.toSorted()[excess - 1];
    let kept = 0;
    for (let bin = 0; bin < centres.length; bin++) {
      // Written so that gaps next to NaN are joined too, when they must be.
      const joins = excess > 0 && bin < gaps.length && !(gaps[bin] > widest);
      if (joins) this.#joinWithNext(bin);
      centres[kept] = centres[bin];
      heights[kept++] = heights[bin];
      if (joins) [bin, excess] = [bin + 1, excess - 1];
    }
    centres.length = heights.length = kept;
  }

  #joinWithNext(bin: number): void {
    const centres = this.#centres;
    const heights = this.#heights;
    const height = heights[bin] + heights[bin + 1];
    centres[bin] = centres[bin] * (heights[bin] / height) + (centres[bin + 1] / height) * heights[bin + 1];
    heights[bin] = height;
  }
}
