import { QueryError, type Span } from "../../errors.ts";
import { counted } from "../../formats/wording.ts";
import { pointAt, type Script } from "./diagnostic.ts";
import type { OutputOptions } from "./output/format.ts";
import { layoutOf } from "./output/layout.ts";
import { withOutputOption } from "./output/options.ts";
import { isQuit, statementsOf } from "./statements.ts";
import type { Answer, Target } from "./target.ts";
import type { Terminal } from "./terminal.ts";

const SET_OUTPUT = /^!(?:set\s+(\w+)|outputformat)\s+(\S+)\s*$/i;

/** Runs scripts a statement at a time, so that each one's rows are out before the next begins. */
export class Runner {
  /** Whether any statement has failed. */
  hasFailed = false;
  hasQuit = false;
  readonly #target: Target;
  readonly #terminal: Terminal;
  readonly #force: boolean;
  #output: OutputOptions;

  constructor(target: Target, terminal: Terminal, output: OutputOptions, force = false) {
    this.#target = target;
    this.#terminal = terminal;
    this.#output = output;
    this.#force = force;
  }

  /** Prints the errors that are the user's, and tells whether what follows the script should run. */
  async run(script: Script, signal?: AbortSignal): Promise<boolean> {
    for (const { start, end } of statementsOf(script.text)) {
      const statement = script.text.slice(start, end);
      const place = (span: Span = { start: 0, end: end - start }): string =>
        pointAt(script, { start: start + span.start, end: start + span.end });
      this.hasQuit = isQuit(statement);
      if (this.hasQuit) return false;
      try {
        const [, option = "outputformat", value] = SET_OUTPUT.exec(statement) ?? [];
        if (value) this.#output = await withOutputOption(this.#output, option, value);
        else await this.#execute(statement, place, signal);
      } catch (error) {
        if (!(error instanceof QueryError)) throw error;
        this.#terminal.warn([...error.logs, `FAILED: ${error.message}`, place(error.span)].join("\n"));
        this.hasFailed = true;
        if (!this.#force) return false;
      }
    }
    return true;
  }

  async #execute(statement: string, place: (span: Span) => string, signal?: AbortSignal): Promise<void> {
    const terminal = this.#terminal;
    const startedAt = performance.now();
    const answer = await terminal.showingProgress((onProgress) =>
      this.#target.execute(statement, { signal, onProgress }),
    );
    const seconds = (performance.now() - startedAt) / 1000;
    for (const line of answer.logs) terminal.warn(line);
    const rows = answer.columns.length > 0 ? await this.#print(answer, signal) : 0;
    for (const { message, span } of answer.warnings) terminal.warn(`WARNING: ${message}\n${place(span)}`);
    terminal.note(`${answer.message ?? `Fetched ${counted(rows, "row")}.`} (${seconds.toFixed(3)} s)`);
  }

  async #print({ columns, pages }: Answer, signal?: AbortSignal): Promise<number> {
    const printsHeader = this.#target.setting("hive.cli.print.header")?.toLowerCase() === "true";
    const layout = await layoutOf(columns, this.#output, printsHeader);
    let count = 0;
    await this.#terminal.print(layout.start ?? "");
    for await (const rows of pages) {
      signal?.throwIfAborted();
      await this.#terminal.print(layout.page(rows, count));
      count += rows.length;
    }
    if (layout.end) await this.#terminal.print(layout.end(count));
    return count;
  }
}
