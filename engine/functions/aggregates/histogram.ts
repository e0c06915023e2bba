import { JavaRandom } from "../math/java-random.ts";

/** Hive breaks ties between gaps with a generator that starts here. */
const SEED = 31183;

/** Up to this many bins, each value is placed as it comes, as in Hive. That costs a pass over the bins each time. */
const MAX_EAGER_BINS = 256;

/** A larger histogram takes in this many values for each bin at once. */
const VALUES_PER_BIN = 4;

/** How many gaps are looked at to learn which count as narrow. */
const SAMPLED_GAPS = 500;

/** Ben-Haim and Tom-Tov's streaming histogram: when there are too many bins, the two that are closest become one. */
export class Histogram {
  readonly #limit: number;
  /** In ascending order. */
  #centres: number[] = [];
  #heights: number[] = [];
  #waiting: number[] = [];
  #random: JavaRandom | undefined;

  /** With no limit, it is an exact count of each value. */
  constructor(limit: number) {
    this.#limit = limit;
  }

  add(value: number): void {
    if (this.#limit > MAX_EAGER_BINS) {
      const bins = Math.max(this.#centres.length, MAX_EAGER_BINS);
      if (this.#waiting.push(value) >= bins * VALUES_PER_BIN) this.#settle();
      return;
    }
    const centres = this.#centres;
    const heights = this.#heights;
    const known = centres.indexOf(value);
    if (known >= 0) {
      heights[known]++;
      return;
    }
    let bin = centres.length;
    for (; bin > 0 && centres[bin - 1] > value; bin--) {
      centres[bin] = centres[bin - 1];
      heights[bin] = heights[bin - 1];
    }
    centres[bin] = value;
    heights[bin] = 1;
    this.#trim();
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
    let closest = 0;
    let narrowest = centres[1] - centres[0];
    let ties = 1;
    for (let bin = 1; bin < centres.length - 1; bin++) {
      const gap = centres[bin + 1] - centres[bin];
      if (gap < narrowest) {
        closest = bin;
        narrowest = gap;
        ties = 1;
      } else if (gap === narrowest && random.nextDouble() <= 1 / ++ties) closest = bin;
    }
    this.#joinWithNext(closest);
    for (let bin = closest + 1; bin < centres.length - 1; bin++) {
      centres[bin] = centres[bin + 1];
      this.#heights[bin] = this.#heights[bin + 1];
    }
    centres.pop();
    this.#heights.pop();
  }

  /** Joins, in one pass, the pairs of bins across narrow gaps. No bin is joined twice. */
  #joinCloseBins(): void {
    const [centres, heights] = [this.#centres, this.#heights];
    const gaps = centres.length - 1;
    let excess = centres.length - this.#limit;
    const sample = Float64Array.from({ length: SAMPLED_GAPS }, (_, i) => {
      const bin = Math.floor((i * gaps) / SAMPLED_GAPS);
      return centres[bin + 1] - centres[bin];
    });
    const widest = sample.sort()[Math.floor(((excess - 1) / gaps) * SAMPLED_GAPS)];
    let kept = 0;
    for (let bin = 0; bin < centres.length; bin++) {
      // Written so that gaps next to NaN are joined too, when they must be.
      const joins = excess > 0 && bin < gaps && !(centres[bin + 1] - centres[bin] > widest);
      if (joins) this.#joinWithNext(bin);
      centres[kept] = centres[bin];
      heights[kept++] = heights[bin];
      bin += Number(joins);
      excess -= Number(joins);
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
