/** Passwords on a command line, whether it is written as text or as a list of arguments. */
import { isComputed, isSecretLiteral, looksRandom } from "./judge.ts";
import { type Span, valueSpans } from "./spans.ts";

/** Spaces, a continued line, or what parts the items of a list. */
const GAP = String.raw`(?:["']?,\s{0,40}(?=["'])|[ \t]+(?:\\\n\s*)?|["']?\n[ \t]*- +)`;
const WORD = String
  .raw`(?:(?<quote>["'])|(?!-))(?<value>(?<=["'])[^"'\n]{1,200}(?=\k<quote>)|(?<!["'])[^\s"'\x60\\]{1,200}(?<![,;\]]))`;
const LONG_FLAG = new RegExp(
  String.raw`--(?<=(?:^|[\s"'[])--)(?<key>[a-z][\w.-]{2,60})(?:=|${GAP})${WORD}`,
  "dg",
);
/** To most programs, `-p` is a port, a path or a package. */
const LOGINS = [
  String.raw`(?:mysql|mariadb)[\w-]*§-p`,
  String.raw`(?:sshpass|mongo\w*|login|mosquitto_\w+)§-p${GAP}`,
  String.raw`(?:sqlcmd|bcp)§-P${GAP}?`,
  String.raw`redis-cli§-a${GAP}`,
  String.raw`curl§(?:-u|--user)${GAP}["']?[\w.@-]+:`,
  String.raw`echo(?=[^\n|]{1,200}\| *chpasswd)§[\w-]+:`,
].map((login) => login.replace("§", String.raw`(?=["'\s])(?:[^\n|;&]|\\\n|\n *- ){0,200}?[\s"']`));
const LOGIN = new RegExp(String.raw`\b(?:${LOGINS.join("|")})${WORD}`, "dg");
const SHORT_FLAG = new RegExp(String.raw`-p(?<=[\s"']-p)(?<!mkdir -p)${GAP}${WORD}`, "dg");

/** In a script or a config file, a plain word after a program's own flag counts too. */
export function findCommandPasswords(text: string, isScript: boolean): Span[] {
  const isPassword = (key: string, value: string, isSetting: boolean) =>
    !isComputed(value) && isSecretLiteral(key, value, isSetting);
  return [
    ...text.matchAll(LONG_FLAG).filter(({ 0: whole, index, groups }) => {
      // In "pass --password to log in", a sentence goes on.
      const goesOn = /^\S+ \w+$/.test(whole) && /^ [a-z]/.test(text.substr(index + whole.length, 2));
      return isPassword(groups!.key, groups!.value, isScript && !goesOn);
    }).map(({ indices }) => indices!.groups!.value!),
    ...valueSpans(text, LOGIN, ({ value }) => isPassword("password", value, isScript)),
    ...valueSpans(
      text,
      SHORT_FLAG,
      ({ value }) =>
        looksRandom(value) && /^(?=.*[a-z])(?=.*[A-Z])[^/:=]+$/.test(value) && !isComputed(value),
    ),
  ];
}
