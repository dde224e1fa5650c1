/** What stands where a secret would, and is none. */
const PLACEHOLDERS = [
  // A variable, a template's tag or an encrypted value.
  /^(\$[A-Z_][A-Z\d_]*$|\$[a-z_]+$|\$[{(]|%[({s]|%\w+%$|@[\w.]+@$|[#]\{|<[%\w].*>|\{\w*\}|ENC[[(]|\{cipher\}|![\w!]|[&*][\w-]+$)|\$\{|\{[{%]|<%/,
  /^(var|local|data|module|each|secrets|env|process\.env|os\.environ)[.[]|^(op|vault|arn|ref\+\w+):/,
  /^(true|false|yes|no|on|off|null|nil|none|~|inherit|read|write|required|optional|string|\[masked\])$/i,
  /^(x+|\*+|\.+|…|_+|-+|pass(w(or)?d)?|pwd|secret|token|todo|example|(change|replace)[-_ ]?(me|this|it)\w*|your[-_ ].*)$/i,
];

export function isPlaceholder(value: string): boolean {
  return value === "" || PLACEHOLDERS.some((pattern) => pattern.test(value));
}
