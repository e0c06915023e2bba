// Hover and completion. A name that nothing has is put at the cursor, and the error for it tells what is known there.
import { unlessItFails } from "../../base/attempt.ts";
import { Turns } from "../../base/turns.ts";
import type { BlockContext } from "../../compiler/analyze/context.ts";
import { NotInScope } from "../../compiler/analyze/expressions/names.ts";
import { UnknownRelation } from "../../compiler/analyze/from/relations.ts";
import { quoteName, splitScript } from "../../sql/index.ts";
import { Mismatch } from "../../sql/parse/parser.ts";
import { sliceScript, substitute } from "../../sql/source-text.ts";
import { UnknownName } from "../../sql/unknown-name.ts";
import type { ScriptRunner } from "../script-runner.ts";
import type { State } from "../statements/context.ts";
import { lookupVariable } from "../statements/settings.ts";
import type { Meaning, NameQuestion } from "./api.ts";
import { Focus } from "./focus.ts";
import { type Mirror, mirrorOf } from "./foreign.ts";
import * as meanings from "./meanings.ts";
import { FILLER, HOLE, mend, syntaxErrorIn } from "./mend.ts";
import { Rehearsal } from "./rehearsal.ts";

const DEFINITION = /^(create|alter|drop|use|set|reset|add|delete)\b/i;
const MAX_FAULTS = 40;

function nameOf(written: string): string {
  const isQuoted = written.startsWith("`");
  return (isQuoted ? written.slice(1).replace(/`$/, "").replaceAll("``", "`") : written).toLowerCase();
}

function focusOn(text: string | undefined): Focus | undefined {
  return text === undefined ? undefined : unlessItFails(() => new Focus(text));
}

/** One statement with a hole in it, in the state that the earlier ones leave. */
class Inquiry {
  readonly #rehearsal: Rehearsal;
  readonly #others: Mirror["others"];
  /** The name that was in the hole, if it is that one alone which is asked about. */
  readonly #wanted: string | undefined;

  constructor(rehearsal: Rehearsal, others: Mirror["others"], wanted: string | undefined) {
    this.#rehearsal = rehearsal;
    this.#others = others;
    this.#wanted = wanted;
  }

  async answer(statement: string): Promise<Meaning[]> {
    const pieces = mend(statement);
    if (pieces === undefined) return [];
    const at = pieces.indexOf(HOLE);
    const qualifier = pieces[at - 1] === "." ? nameOf(pieces[at - 2]) : undefined;
    const focus = focusOn(pieces.join(" "));
    const declaring = this.#wanted === undefined ? undefined : focus?.onDeclaration(quoteName(this.#wanted));
    if (declaring !== undefined) return this.answer(declaring);

    const before = pieces.slice(0, qualifier === undefined ? at : at - 2).join(" ");
    const mismatch = syntaxErrorIn(before);
    const expected = mismatch instanceof Mismatch ? mismatch.expected : undefined;
    if (expected === "sql.databaseName" || (expected === "sql.tableName" && pieces[at + 1] === "."))
      return this.#databases();
    if (expected === "sql.tableName") return this.#relations(focus, qualifier);
    if (expected === "sql.functionName" || pieces[at + 1] === "(") return this.#functions(qualifier);

    const error = await this.#errorAtHole(focus);
    const { hasGuessed } = this.#rehearsal;
    const names =
      error instanceof NotInScope
        ? meanings.inScope(error, pieces.map(nameOf), hasGuessed)
        : error
          ? meanings.amongKnown(error)
          : [];
    const takesCall = (error instanceof NotInScope || expected === "sql.expression") && expected !== "sql.columnName";
    return takesCall && this.#wanted === undefined ? [...names, ...(await this.#functions(qualifier))] : names;
  }

  /** Takes out each other fault that the analyzer meets first. */
  async #errorAtHole(start: Focus | undefined): Promise<UnknownName | undefined> {
    let focus = focusOn(start?.onCte()) ?? start;
    for (let faults = 0; focus && faults < MAX_FAULTS; faults++) {
      const { state } = this.#rehearsal;
      const error = await this.#rehearsal.take(focus.text);
      this.#rehearsal.state = state;
      if (error instanceof UnknownName && error.written === HOLE) return error;
      const next: string | undefined = (error?.span && focus.without(error.span)) ?? focus.onQuery();
      focus = next === focus.text ? undefined : focusOn(next);
    }
    return undefined;
  }

  #databases(): Meaning[] {
    return this.#rehearsal.state.catalog.databaseNames().map((name) => meanings.meaning("database", name));
  }

  async #relations(focus: Focus | undefined, qualifier: string | undefined): Promise<Meaning[]> {
    const wanted = this.#wanted;
    const statement = focus?.statement;
    const isNew =
      (statement?.kind === "create-table" ||
        statement?.kind === "create-view" ||
        statement?.kind === "create-materialized-view") &&
      statement.name.name === HOLE;
    if (isNew && wanted === undefined) return [];
    if (isNew) await this.#rehearsal.take(focus!.text.replace(HOLE, () => quoteName(wanted!)));
    const error = isNew || qualifier !== undefined ? undefined : await this.#errorAtHole(focus);
    const ctes = error instanceof UnknownRelation ? await this.#ctes(error.context, focus!) : [];

    const { catalog } = this.#rehearsal.state;
    const owner = qualifier ?? catalog.currentDatabase;
    const stored = catalog.relationNames(owner).map((name) => {
      const relation = catalog.relation({ database: owner, name })!;
      const isGuessed = this.#rehearsal.isGuessed(relation);
      const columns = name === wanted ? meanings.columnsOfRelation(relation, isGuessed) : undefined;
      return meanings.meaning(relation.kind, name, { owner, columns });
    });
    const others = (this.#others.get(owner) ?? []).map((name) => meanings.meaning("table", name, { owner }));
    const visible = [...stored, ...others].filter(({ name }) => !ctes.some((cte) => cte.name === name));
    return [...ctes, ...visible, ...(qualifier === undefined && wanted === undefined ? this.#databases() : [])];
  }

  async #ctes(context: BlockContext, focus: Focus): Promise<Meaning[]> {
    // A CTE cannot read itself, nor one that is reading it.
    const names = [...context.ctes].filter(([, { cte }]) => !context.expanding.some(({ key }) => key === cte));
    const ctes = names.map(([name]) => meanings.meaning("cte", name));
    if (!ctes.some(({ name }) => name === this.#wanted)) return ctes;
    const error = await this.#errorAtHole(focusOn(focus.onColumnsOf(quoteName(this.#wanted!))));
    const inside = error instanceof NotInScope ? meanings.inScope(error, [], this.#rehearsal.hasGuessed) : [];
    return [meanings.meaning("cte", this.#wanted!, { columns: inside.find(({ kind }) => kind === "alias")?.columns })];
  }

  async #functions(qualifier: string | undefined): Promise<Meaning[]> {
    const { catalog } = this.#rehearsal.state;
    const prefix = qualifier === undefined ? "" : `${qualifier}.`;
    const unprefixed = (found: Meaning): Meaning => {
      const name = found.name.slice(prefix.length);
      return prefix === "" ? found : { ...found, name, text: quoteName(name) };
    };
    if (this.#wanted === undefined) {
      const all = meanings.functionMeanings(catalog);
      return all.filter(({ name }) => name.startsWith(prefix)).map(unprefixed);
    }
    const found = meanings.functionMeaning(catalog, prefix + this.#wanted);
    if (found === undefined || found.builtIn) return found ? [unprefixed(found)] : [];
    const usage = (await this.#rehearsal.linesOf(`DESCRIBE FUNCTION ${found.text}`)).join("\n");
    return [unprefixed({ ...found, usage: usage || undefined })];
  }
}

/** `withState` gives the session's state once its earlier calls are over. */
export async function namesAt(
  script: string,
  { span, exact, catalog, signal }: NameQuestion,
  runner: ScriptRunner,
  withState: (work: (state: State) => Promise<Meaning[]>) => Promise<Meaning[]>,
): Promise<Meaning[]> {
  const text = script.slice(0, span.start) + HOLE + script.slice(span.end);
  const spans = splitScript(text).filter(({ start }) => start <= span.start);
  const own = spans.pop();
  if (own === undefined || own.end <= span.start) return [];
  const wanted = exact ? nameOf(script.slice(span.start, span.end)) : undefined;

  const answer = async ({ state, others }: Mirror): Promise<Meaning[]> => {
    const rehearsal = new Rehearsal(runner, state, signal);
    const turns = new Turns();
    for (const earlier of spans.map(({ start, end }) => text.slice(start, end))) {
      if (turns.isOver) await turns.next();
      if (DEFINITION.test(earlier)) await rehearsal.take(earlier);
    }
    const written = sliceScript(text, own);
    const statement =
      unlessItFails(() => substitute(written, (name) => lookupVariable(rehearsal.state, name))) ?? written;
    const found = await new Inquiry(rehearsal, others, wanted).answer(statement.text);
    if (wanted !== undefined) return found.filter(({ name }) => name === wanted);
    return found
      .filter(({ name }) => name !== FILLER && name !== HOLE)
      .map((each) => ({ ...each, columns: undefined }));
  };
  if (catalog === undefined) return withState((state) => answer({ state, others: new Map() }));
  return answer(await mirrorOf(catalog, `${text.slice(0, own.end)} ${wanted ?? ""}`));
}
