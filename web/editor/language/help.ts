import { useWorkspace } from "../../workspace/store.ts";
import type { monaco } from "../monaco.ts";
import { strings } from "../strings.ts";
import { columnsAt, functionDocs, qualifierOf } from "./lookups.ts";
import { callAt, placeAt } from "./scope.ts";

/** A fence longer than any run of backticks inside, so that names and values stay text. */
function code(text: string): monaco.IMarkdownString {
  const fence = "`".repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return { value: `${fence}hiveql\n${text}\n${fence}` };
}

function prose(text: string): monaco.IMarkdownString {
  return { value: text.replaceAll(/[^\w\s]/g, (mark) => `&#${mark.charCodeAt(0)};`) };
}

async function explain(model: monaco.editor.ITextModel, position: monaco.Position): Promise<monaco.IMarkdownString[]> {
  const word = model.getWordAtPosition(position);
  const place = placeAt(model.getValue(), model.getOffsetAt(position));
  if (!word || place.isInLiteral) return [];
  const { tables, database, settings } = useWorkspace.getState();
  const name = word.word.toLowerCase();
  const line = model.getLineContent(position.lineNumber);
  if (place.tokens[0]?.text === "set") {
    const key = /\bset\s+([\w.:-]+)/i.exec(line)?.[1] ?? "";
    return Object.hasOwn(settings, key) ? [code(strings.language.currently({ value: settings[key] }))] : [];
  }
  if (/^\s*\(/.test(line.slice(word.endColumn - 1))) {
    const doc = (await functionDocs()).get(name);
    if (!doc) return [];
    const [sql, output] = doc.example;
    return [code(doc.signature), prose(doc.summary), code(`${sql}\n${output.replaceAll(/^/gm, "-- ")}`)];
  }
  const qualifier = qualifierOf(line.slice(0, word.endColumn - 1));
  const column = (await columnsAt(place, qualifier)).find((each) => each.name === name);
  if (column) return [code(`${column.name} ${column.type}`)];
  const table = tables.find((each) => each.name === name && each.database === (qualifier?.toLowerCase() ?? database));
  return table ? [code(table.columns.map((each) => `${each.name} ${each.type}`).join("\n"))] : [];
}

export const hover: monaco.languages.HoverProvider = {
  provideHover: async (model, position) => ({ contents: await explain(model, position) }),
};

export const signatureHelp: monaco.languages.SignatureHelpProvider = {
  signatureHelpTriggerCharacters: ["(", ","],
  async provideSignatureHelp(model, position): Promise<monaco.languages.SignatureHelpResult | undefined> {
    const call = callAt(placeAt(model.getValue(), model.getOffsetAt(position)));
    const doc = call && (await functionDocs()).get(call.name);
    if (!doc?.signature.includes("(")) return undefined;
    const { signature, summary } = doc;
    const names = signature.slice(0, signature.indexOf(")")).matchAll(/(?<=[(,][\s[]*)[^\s,[\]][^,[\]]*/g);
    const parameters = Array.from(names, ({ 0: name, index }) => ({
      label: [index, index + name.length] as [number, number],
    }));
    const activeParameter = signature.includes("...")
      ? Math.min(call!.argument, parameters.length - 1)
      : call!.argument;
    const signatures = [{ label: signature, documentation: summary, parameters }];
    return { value: { signatures, activeSignature: 0, activeParameter }, dispose: (): void => {} };
  },
};
