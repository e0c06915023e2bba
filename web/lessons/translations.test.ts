import { afterEach, expect, it } from "vitest";
import { useLanguage } from "../i18n/catalogue.ts";
import { CHINESE } from "../i18n/zh/chinese.ts";
import { course, template } from "./course.ts";
import { parseLesson } from "./parse.ts";

const sources = () => [template(), ...course().map(({ source }) => source)];

/** All of a lesson but its words. */
function skeleton(source: string) {
  const { parts, problems } = parseLesson(source);
  const kept = parts.map((part) => {
    if (part.kind === "prose") return part.token.type === "code" ? part.token.raw.trim() : part.token.type;
    return part.kind === "question" ? { ...part, why: part.why.length } : part;
  });
  return { kept, problems, code: source.match(/`[^`\n]+`/g)?.toSorted() };
}

afterEach(() => useLanguage.setState({ language: "en", translation: undefined }));

it("has every lesson in Chinese, with the same SQL, settings, files and answers", () => {
  const english = sources();
  useLanguage.setState({ language: "zh-CN", translation: CHINESE });
  const chinese = sources();
  expect(Object.keys(CHINESE.lessons)).toHaveLength(english.length);
  for (const [index, source] of chinese.entries()) {
    expect(source).toMatch(/\p{Script=Han}/u);
    expect(skeleton(source)).toEqual(skeleton(english[index]));
  }
});
