import { asUserError } from "../base/errors.ts";
import { Turns } from "../base/turns.ts";

/** Runs a session's calls one after another. */
export class CallQueue {
  #last: Promise<unknown> = Promise.resolve();
  #open = 0;
  #endedAt = 0;

  /** An abort rejects at once, while the work winds down in its turn. */
  add<T>(signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const abort = (): void => reject(signal?.reason);
      signal?.addEventListener("abort", abort);
      this.#open++;
      this.#last = this.#last
        .then(() => {
          signal?.throwIfAborted();
          return work();
        })
        .then(resolve, (error: unknown) => reject(asUserError(error)))
        .finally(() => {
          signal?.removeEventListener("abort", abort);
          this.#open--;
          this.#endedAt = performance.now();
        });
    });
  }

  /** For work that nobody waits for: it begins once there has been no call for so long. */
  async whenQuiet<T>(milliseconds: number, work: () => T | Promise<T>): Promise<T> {
    // Messages that bring calls must get in first.
    await new Turns().next();
    while (this.#open > 0 || performance.now() - this.#endedAt < milliseconds)
      await new Promise((resolve) => setTimeout(resolve, milliseconds / 2));
    const done = this.#last.then(work);
    this.#last = done.catch(() => {});
    return done;
  }
}
