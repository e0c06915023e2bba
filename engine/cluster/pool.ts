import type { Block } from "../columns/column.ts";
import type { Host } from "../host.ts";
import { WorkerLink } from "./worker-link.ts";

/** How long a cancelled task has to stop by itself before its worker is replaced. */
const PATIENCE_MILLISECONDS = 150;

export interface Job {
  /** The first block that it scans, which decides where it would rather run. */
  readonly block: Block | undefined;
  /** The only slot that may run it. */
  readonly slot?: number;
  /** Must not reject. */
  run(worker: WorkerLink, slot: number): Promise<void>;
}

/** A fixed number of slots, each with a worker that is started when first needed and replaced when lost. */
export class Pool {
  readonly size: number;
  readonly #host: Host | undefined;
  readonly #workers: (WorkerLink | undefined)[] = [];
  readonly #running: (Job | undefined)[] = [];
  /** The slot whose worker caches a block. */
  readonly #homes = new WeakMap<Block, number>();
  #queue: Job[] = [];

  constructor(host: Host, workers: number) {
    this.size = Math.max(1, workers);
    this.#host = workers > 0 ? host : undefined;
  }

  get hasThreads(): boolean {
    return this.#host !== undefined;
  }

  /** Those that have been started. */
  get workers(): WorkerLink[] {
    return this.#workers.filter((worker): worker is WorkerLink => worker !== undefined && !worker.isLost);
  }

  worker(slot: number): WorkerLink {
    const current = this.#workers[slot];
    return current && !current.isLost ? current : (this.#workers[slot] = new WorkerLink(this.#host));
  }

  /** Gives a block a home, unless it has one. */
  settle(block: Block, slot: number): boolean {
    const isNew = !this.#homes.has(block);
    if (isNew) this.#homes.set(block, slot);
    return isNew;
  }

  submit(job: Job): void {
    // A moment's wait lets a vertex's other jobs join the queue, so that each worker can pick its own.
    if (this.#queue.push(job) === 1) void Promise.resolve().then(() => this.#dispatch());
  }

  /** Drops the waiting jobs, and asks the running ones to stop. */
  endQuery(queryId: number): void {
    this.#queue = [];
    this.#workers.forEach((worker, slot) => {
      worker?.endQuery(queryId);
      const job = this.#running[slot];
      if (job) setTimeout(() => this.#running[slot] === job && worker?.terminate(), PATIENCE_MILLISECONDS);
    });
  }

  kill(slot: number): void {
    this.#workers[slot]?.terminate();
  }

  close(): void {
    this.#queue = [];
    for (const worker of this.workers) worker.terminate();
  }

  /** Idle workers first take the jobs whose data they have, and only then those of others, from the back. */
  #dispatch(): void {
    for (const steals of [false, true]) {
      for (let slot = 0; slot < this.size && this.#queue.length > 0; slot++) {
        if (this.#running[slot]) continue;
        const isLocal = ({ block }: Job): boolean => ((block && this.#homes.get(block)) ?? slot) === slot;
        const mayRun = (job: Job): boolean => (job.slot ?? slot) === slot;
        const position = steals
          ? this.#queue.findLastIndex(mayRun)
          : this.#queue.findIndex((job) => mayRun(job) && isLocal(job));
        if (position >= 0) this.#start(this.#queue.splice(position, 1)[0], slot);
      }
    }
  }

  #start(job: Job, slot: number): void {
    if (job.block) this.settle(job.block, slot);
    this.#running[slot] = job;
    void job.run(this.worker(slot), slot).then(() => {
      this.#running[slot] = undefined;
      this.#dispatch();
    });
  }
}
