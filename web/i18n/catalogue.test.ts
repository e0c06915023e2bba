import type { IntlMessageFormat } from "intl-messageformat";
import { afterEach, describe, expect, it } from "vitest";
import {
  EXPLAIN_MESSAGES,
  FINDING_MESSAGES,
  FUNCTION_FAMILIES,
  MESSAGES,
  SUMMARY_MESSAGES,
} from "../../engine/index.ts";
import { functionTemplates } from "../editor/functions/templates.ts";
import { strings } from "../plan/strings.ts";
import { ENGLISH, flatten, parseWording, useLanguage } from "./catalogue.ts";
import { CHINESE } from "./zh/chinese.ts";

import.meta.glob("../**/strings.ts", { eager: true });

function placeholders(elements: ReturnType<IntlMessageFormat["getAst"]>): string[] {
  return elements.flatMap((element) => {
    if ("options" in element)
      return [element.value, ...Object.values(element.options).flatMap(({ value }) => placeholders(value))];
    // Plain text is type 0, and a plural's # has no name.
    return Number(element.type) !== 0 && "value" in element ? element.value : [];
  });
}

function shapes(wordings: Record<string, string>) {
  const shapeOf = (wording: string) => ({
    names: new Set(placeholders(parseWording(wording, "en").getAst())),
    code: wording.match(/`[^`]*`?/g)?.toSorted(),
  });
  return Object.fromEntries(Object.entries(wordings).map(([key, wording]) => [key, shapeOf(wording)]));
}

describe("the Chinese catalogue has the keys, placeholders and code of the English", () => {
  it("in the interface", () => {
    expect(shapes(CHINESE.messages)).toEqual(shapes(flatten(ENGLISH)));
  });

  it("in reasons, findings and summaries", () => {
    const english = [MESSAGES, FINDING_MESSAGES, EXPLAIN_MESSAGES, SUMMARY_MESSAGES].flatMap((each) =>
      Object.entries(each),
    );
    expect(Object.keys(CHINESE.reasons).toSorted()).toEqual(english.map(([key]) => key).toSorted());
    expect(shapes(CHINESE.reasons)).toEqual(shapes(Object.fromEntries(english)));
  });
});

afterEach(() => useLanguage.setState({ language: "en", translation: undefined }));

it("explains every named function in Chinese", () => {
  const names = Object.values(FUNCTION_FAMILIES).flatMap((family) => family.map(({ name }) => name));
  expect(new Set(Object.keys(CHINESE.functions))).toEqual(new Set(names.filter((name) => /^\w/.test(name))));
});

it("gives every template a Chinese title and comments", () => {
  useLanguage.setState({ language: "zh-CN", translation: CHINESE });
  const lines = functionTemplates().flatMap(({ title, source }) => [title, ...(source.match(/\/\/ .+/g) ?? [])]);
  expect(lines.filter((line) => !/\p{Script=Han}/u.test(line))).toEqual([]);
});

describe("a message", () => {
  it("takes its plural from the count", () => {
    expect([0, 1, 1200].map((count) => strings.rows({ count }))).toEqual(["0 rows", "1 row", "1,200 rows"]);
  });

  it("keeps a value as text", () => {
    const operator = "<b>'{operator}' # $&</b>";
    expect(strings.findings.show({ operator })).toBe(`Show ${operator}`);
  });

  it("follows the language, in a group that was taken earlier", () => {
    const { optimize } = strings;
    useLanguage.setState({ language: "zh-CN", translation: CHINESE });
    expect([optimize.next, optimize.position({ step: 1, count: 9 })]).toEqual(["下一步", "第 1 步，共 9 步"]);
  });
});
