import type { Host } from "../../base/host.ts";
import { WorkerLink } from "./worker-link.ts";

/** How long a cancelled task has to stop by itself before its worker is replaced. */
const PATIENCE_MILLISECONDS = 150;
/** How long a job waits for a worker that has started Python, before another may spend a second or two on that. */
const PYTHON_WAIT_MILLISECONDS = 200;

/** The coordinator may have to wait for a core, so a worker holds this many scans of its own blocks. */
const MOST_OWN_SENT = 4;

/** Sending a scan's columns to another worker takes about this long. */
const SLOW_MILLISECONDS = 12;

export interface Job {
  /** The slot whose worker caches what it scans. */
  readonly home?: number;
  /** It reads so much that another worker takes it only while jobs are slow. */
  readonly isRooted?: boolean;
  /** The only slot that may run it. */
  readonly slot?: number;
  /** It may be sent to a worker that is still busy with a job of the same series, so that no time is lost between them. */
  readonly series?: object;
  /** Lower ranks go first. */
  readonly rank?: number;
  readonly needsPython?: boolean;
  /** Must not reject. If it is sent ahead, its `turn` comes when the job before it ends. */
  run(worker: WorkerLink, slot: number, turn?: Promise<void>): Promise<void>;
}

interface Sent {
  readonly job: Job;
  readonly ended: Promise<void>;
}

/** A fixed number of slots, each with a worker that is started when first needed and replaced when lost. */
export class Pool {
  readonly size: number;
  readonly #host: Host | undefined;
  readonly #workers: (WorkerLink | undefined)[] = [];
  /** For each slot: the job that it runs, and perhaps some that follow. */
  readonly #sent: Sent[][];
  readonly #withPython = new WeakSet<WorkerLink>();
  /** The jobs that only those may take, until their timers end. */
  readonly #choosy = new Map<Job, ReturnType<typeof setTimeout>>();
  #queue: Job[] = [];
  #isDispatchDue = false;
  #queries = 0;
  #areJobsSlow = false;

  constructor(host: Host, workers: number) {
    this.size = Math.max(1, workers);
    this.#sent = Array.from({ length: this.size }, () => []);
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

  nextQueryId(): number {
    return this.#queries++;
  }

  submit(job: Job): void {
    if (job.needsPython && job.slot === undefined && this.workers.some((worker) => this.#withPython.has(worker))) {
      const giveUp = (): void => (this.#choosy.delete(job), this.#dispatch());
      this.#choosy.set(job, setTimeout(giveUp, PYTHON_WAIT_MILLISECONDS));
    }
    // A moment's wait lets a vertex's other jobs join the queue, so that each worker can pick its own.
    if (!this.#isDispatchDue) queueMicrotask(() => ((this.#isDispatchDue = false), this.#dispatch()));
    this.#isDispatchDue = true;
    this.#queue.splice(this.#queue.findLastIndex(({ rank = 0 }) => rank <= (job.rank ?? 0)) + 1, 0, job);
  }

  /** Drops the waiting jobs, and asks the running ones to stop. */
  endQuery(queryId: number): void {
    this.#queue = [];
    this.#workers.forEach((worker, slot) => {
      worker?.endQuery(queryId);
      const last = this.#sent[slot].at(-1);
      if (last) setTimeout(() => this.#sent[slot].includes(last) && worker?.terminate(), PATIENCE_MILLISECONDS);
    });
  }

  kill(slot: number): void {
    this.#workers[slot]?.terminate();
  }

  close(): void {
    this.#queue = [];
    for (const worker of this.workers) worker.terminate();
  }

  /**
   * Idle workers first take the jobs whose data they have, and only then those of others, from the back. Busy ones are
   * sent their own scans ahead, and one other job while there is work enough for all.
   */
  #dispatch(): void {
    const isLocal = ({ home }: Job, slot: number): boolean => (home ?? slot) === slot;
    const isRootedAt = ({ home, isRooted = false }: Job, slot: number): boolean => isRooted && home === slot;
    this.#offer(0, isLocal);
    this.#offer(0, ({ isRooted }) => !isRooted || this.#areJobsSlow, "findLastIndex");
    if (!this.hasThreads) return;
    this.#offer(1, (job, slot) => isRootedAt(job, slot) || (isLocal(job, slot) && this.#queue.length >= this.size));
    for (let held = 2; held < MOST_OWN_SENT; held++) this.#offer(held, isRootedAt);
  }

  /** Gives a job to each slot that holds so many. */
  #offer(
    held: number,
    fits: (job: Job, slot: number) => boolean,
    search: "findIndex" | "findLastIndex" = "findIndex",
  ): void {
    for (let slot = 0; slot < this.size && this.#queue.length > 0; slot++) {
      const sent = this.#sent[slot];
      if (sent.length !== held) continue;
      const follows = ({ series }: Job): boolean => sent.every(({ job }) => series && job.series === series);
      const suits = (job: Job): boolean => !this.#choosy.has(job) || this.#withPython.has(this.#workers[slot]!);
      const mayRun = (job: Job): boolean => (job.slot ?? slot) === slot && follows(job) && suits(job);
      const position = this.#queue[search]((job) => fits(job, slot) && mayRun(job));
      if (position >= 0) this.#send(this.#queue.splice(position, 1)[0], slot);
    }
  }

  #send(job: Job, slot: number): void {
    clearTimeout(this.#choosy.get(job));
    this.#choosy.delete(job);
    const [sent, worker] = [this.#sent[slot], this.worker(slot)];
    let began = performance.now();
    const turn = sent.at(-1)?.ended.then(() => void (began = performance.now()));
    const ended = job.run(worker, slot, turn).then(() => {
      this.#areJobsSlow = performance.now() - began > SLOW_MILLISECONDS;
      if (job.needsPython) this.#withPython.add(worker);
      this.#sent[slot] = this.#sent[slot].filter((each) => each.job !== job);
      this.#dispatch();
    });
    sent.push({ job, ended });
  }
}
