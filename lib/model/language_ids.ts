/** The languages that a config may name. It is read where the languages themselves are not loaded. */
export const LANGUAGE_IDS: readonly string[] =
  `astro bash c cpp csharp dart elixir go graphql haskell java javascript kotlin lua markdown objc php powershell
  protobuf python r ruby rust scala solidity sql svelte swift terraform tsx typescript vue zig`.split(/\s+/);
