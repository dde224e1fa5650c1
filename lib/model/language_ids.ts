/** The languages that a config may name. It is read where the languages themselves are not loaded. */
export const LANGUAGE_IDS: readonly string[] =
  `astro bash c cpp csharp dart elixir go java javascript kotlin lua markdown objc php python ruby rust scala
  solidity svelte swift tsx typescript vue zig`.split(/\s+/);
