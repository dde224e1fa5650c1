/** Credentials that their form gives away, in any text. */
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { lazy } from "../base/collections.ts";
import { hasLettersAndDigits, isComputed } from "./judge.ts";
import { type Span, valueSpans } from "./spans.ts";

/** Private keys have their own finder. The others judge whole files, or obey comments in the text. */
const UNUSED_RULES = /-(privatekey|gcp|filter-comments)$/;
/** Forms that the preset lacks: AWS key ids, Stripe and Google. */
const OTHER_FORMS =
  /\b(?<value>A[KS]IA(?![A-Z\d]{9}EXAMPLE)[A-Z\d]{16}|[sr]k_live_[A-Za-z\d]{20,}|AIza[\w-]{35})(?![\w-])/dg;
/** Rules report a whole URL or assignment. What stands around the secret is worth showing. */
const SECRET_PART =
  /:\/\/(?:[^:/]*:(?<password>[^@]+)@|[^/]+\/services\/(?<path>.+))|[:=>]\s*["']?(?<value>[\w/+]{40})/d;
/** What follows the colon may also be a port, or an image's tag. */
const URL_PASSWORD = /:\/\/[^\s:/@"']{0,100}:(?!\d+[?#])(?<value>[^\s/"'\\]{1,200})@(?!sha\d+:)[\w[$]/dg;

/** The part of secretlint's interface that its rules use. Its own runner is asynchronous, and several times as slow. */
interface Rule {
  create(
    context: object,
    options: object,
  ): { file(source: { content: string; ext: string; filePath: string }): void };
}

const reported: Span[] = [];
const scanners = lazy(() => {
  const context = {
    createTranslator: () => String,
    report: ({ range }: { range: Span }) => reported.push(range),
  };
  return rules.filter(({ meta }) => !UNUSED_RULES.test(meta.id))
    .map((rule) => (rule as unknown as Rule).create(context, {}));
});

export function findTokens(text: string): Span[] {
  for (const scanner of scanners()) scanner.file({ content: text, ext: "", filePath: "" });
  return [
    ...reported.splice(0).flatMap(([start, end]): Span[] => {
      const part = SECRET_PART.exec(text.slice(start, end));
      if (!part) return [[start, end]];
      const { password, path, value } = part.indices!.groups!;
      const [from, to] = password ?? path ?? value!;
      return isComputed(text.slice(start + from, start + to)) ? [] : [[start + from, start + to]];
    }),
    ...valueSpans(text, OTHER_FORMS),
  ];
}

/** Outside config files most are examples, so there a plain word is taken for one. */
export function findUrlPasswords(text: string, isSetting = false): Span[] {
  return valueSpans(
    text,
    URL_PASSWORD,
    ({ value }) => !isComputed(value) && (isSetting || hasLettersAndDigits(value)),
  );
}
