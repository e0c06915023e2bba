import { formatDialect, hive } from "sql-formatter";
import { splitScript } from "../../../engine/index.ts";
import { scan } from "./tokens.ts";

/** In these, white space is part of a value or a path. */
const RAW_COMMAND = /^(set|reset|add|delete|list|dfs)\b|^!/i;

function tokensOf(sql: string): string {
  return JSON.stringify(scan(sql).map(({ start, end }) => sql.slice(start, end).trimEnd()));
}

function formatStatement(sql: string): string | undefined {
  if (RAW_COMMAND.test(sql)) return sql;
  try {
    const formatted = formatDialect(sql, { dialect: hive });
    return tokensOf(formatted) === tokensOf(sql) ? formatted : undefined;
  } catch {
    return undefined;
  }
}

/** Changes only the white space between tokens. A statement that the formatter cannot read is kept as it is. */
export function formatScript(script: string): { text: string; isWhole: boolean } {
  let [text, at, isWhole] = ["", 0, true];
  for (const { start, end } of splitScript(script)) {
    const formatted = formatStatement(script.slice(start, end));
    isWhole &&= formatted !== undefined;
    text += script.slice(at, start).replace(/^; *$/, ";\n\n") + (formatted ?? script.slice(start, end));
    at = end;
  }
  return { text: text + script.slice(at), isWhole };
}
