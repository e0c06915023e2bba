import { KEYWORDS, quoteName } from "../../../engine/index.ts";
import { useWorkspace } from "../../workspace/store.ts";
import { monaco, rangeOf } from "../monaco.ts";
import { strings } from "../strings.ts";
import { columnsAt, functionDocs, functionNames, qualifierOf } from "./lookups.ts";
import { type Place, placeAt, scriptTables } from "./scope.ts";

type Offer = Omit<monaco.languages.CompletionItem, "range">;

const Kind = monaco.languages.CompletionItemKind;
const BEFORE_TABLE = new Set(["from", "join", "table", "into", "describe", "desc", "exists"]);

function offer(label: string, kind: Offer["kind"], description?: string, insertText = label): Offer {
  return { label: { label, description }, kind, insertText };
}

function tablesIn(database: string): Offer[] {
  const tables = useWorkspace.getState().tables.filter((table) => table.database === database);
  return tables.map(({ name, kind }) => offer(name, Kind.Struct, kind, quoteName(name)));
}

function tableOffers(place: Place): Offer[] {
  const { tables, database } = useWorkspace.getState();
  const known = new Set(tables.filter((table) => table.database === database).map(({ name }) => name));
  const others = new Set(tables.map((table) => table.database).filter((name) => name !== database));
  return [
    ...[...new Set(scriptTables(place))].filter((name) => !known.has(name)).map((name) => offer(name, Kind.Struct)),
    ...tablesIn(database),
    ...Array.from(others, (name) => offer(name, Kind.Module, "database", quoteName(name))),
  ];
}

async function columnOffers(place: Place, qualifier?: string): Promise<Offer[]> {
  const columns = new Map((await columnsAt(place, qualifier)).map(({ name, type }) => [name, type]));
  return Array.from(columns, ([name, type]) => offer(name, Kind.Field, type, quoteName(name)));
}

async function functionOffers(): Promise<Offer[]> {
  const [names, docs] = await Promise.all([functionNames(), functionDocs()]);
  return names
    .filter((name) => /^[a-z][\w.]*$/.test(name) && (docs.get(name)?.signature.includes("(") ?? true))
    .map((name) => ({
      ...offer(name, Kind.Function, docs.has(name) ? undefined : strings.language.userFunction, `${name}($0)`),
      insertTextRules: monaco.languages.CompletionItemInsertTextRule.InsertAsSnippet,
      detail: docs.get(name)?.signature,
      documentation: docs.get(name)?.summary,
      command: { id: "editor.action.triggerParameterHints", title: "" },
    }));
}

async function offersAt(place: Place, wordStart: number, qualifier?: string): Promise<Offer[]> {
  if (qualifier) return [...(await columnOffers(place, qualifier)), ...tablesIn(qualifier.toLowerCase())];
  const keywords = KEYWORDS.map((word) => offer(word, Kind.Keyword));
  const previous = place.tokens.findLast(({ end }) => end <= wordStart)?.text;
  if (previous === undefined) return keywords;
  if (BEFORE_TABLE.has(previous) && place.tokens.at(-1)?.text !== "desc") return [...tableOffers(place), ...keywords];
  const [columns, functions] = await Promise.all([columnOffers(place), functionOffers()]);
  return [...columns, ...keywords, ...functions];
}

export const completion: monaco.languages.CompletionItemProvider = {
  triggerCharacters: [".", "`"],
  async provideCompletionItems(model, position): Promise<monaco.languages.CompletionList> {
    const place = placeAt(model.getValue(), model.getOffsetAt(position));
    const line = model.getLineContent(position.lineNumber).slice(0, position.column - 1);
    const { word } = model.getWordUntilPosition(position);
    const replacing = (
      typed: string,
      offers: readonly Offer[],
      end = place.offset,
    ): monaco.languages.CompletionList => {
      const range = rangeOf(model, { start: place.offset - typed.length, end });
      return { suggestions: offers.map((each, i) => ({ ...each, range, sortText: String(i).padStart(6, "0") })) };
    };
    const qualifier = qualifierOf(line);
    const quoted = place.tokens.find(
      ({ text, start, end }) => text[0] === "`" && start < place.offset && place.offset < end,
    );
    if (quoted) {
      // A name brings its own backticks, in place of those that were typed.
      const names = (await offersAt(place, quoted.start, qualifier)).filter(
        ({ kind }) => kind !== Kind.Keyword && kind !== Kind.Function,
      );
      const offers = names.map((each) => ({ ...each, filterText: `\`${each.insertText.replaceAll("`", "")}` }));
      const end = place.offset + Number(place.script[place.offset] === "`");
      return replacing(place.script.slice(quoted.start, place.offset), offers, end);
    }
    if (place.isInLiteral || /^\d/.test(word) || line.endsWith("`") || (line.endsWith(".") && !qualifier))
      return replacing("", []);
    if (!/^(re)?set$/.test(place.tokens[0]?.text) || place.offset <= place.tokens[0].end)
      return replacing(word, await offersAt(place, place.offset - word.length, qualifier));
    const key = /\b(?:re)?set\s+([\w.:-]*)$/i.exec(line)?.[1];
    const settings = key === undefined ? [] : Object.entries(useWorkspace.getState().settings);
    return replacing(
      key ?? "",
      settings.map(([name, value]) => offer(name, Kind.Property, value)),
    );
  },
};
