import { type Remote, releaseProxy } from "comlink";
import { type Message, type Progress, render } from "../../engine/index.ts";
import type { Listener, WorkEvent } from "../protocol/work.ts";

const INTERVAL_MS = 250;

export function progressOf(translatable: Message, fraction: number): Progress {
  return { label: render(translatable), translatable, fraction };
}

/** Tells the page, in order, how one piece of work goes. */
export class Teller {
  readonly #listener: Remote<Listener>;
  /** The latest of each kind is held, not dropped: it may be the last for a long while. */
  readonly #held = new Map<WorkEvent["kind"], WorkEvent>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #sentAt = performance.now();
  #delivered: unknown;
  #isOver = false;

  constructor(listener: Listener) {
    this.#listener = listener as Remote<Listener>;
  }

  /** Progress and the status of functions come far more often than a screen can show them. */
  readonly tell: Listener = (event) => {
    if (this.#isOver) return;
    if (event.kind === "statement" || event.kind === "result") {
      this.#held.delete("functions");
      this.#delivered = this.#listener(event);
      return;
    }
    this.#held.set(event.kind, event);
    const wait = this.#sentAt + INTERVAL_MS - performance.now();
    if (wait > 0) this.#timer ??= setTimeout(this.#flush, wait);
    else this.#flush();
  };

  readonly #flush = (): void => {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#sentAt = performance.now();
    for (const event of this.#held.values()) this.#delivered = this.#listener(event);
    this.#held.clear();
  };

  /** Events travel on a channel of their own, and the work's outcome must not overtake them. */
  async end(): Promise<void> {
    this.#held.delete("progress");
    this.#flush();
    this.#isOver = true;
    await this.#delivered;
    this.#listener[releaseProxy]();
  }
}
