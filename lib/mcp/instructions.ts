/** Some clients cut this at 2 KB. */
export const INSTRUCTIONS = `repolore knows this repository's structure. \
Call get_repo_map before you read or search files: with \`task\` set to what you are about to do, it lists the \
files and definitions to look at, with line numbers. No tool needs to be called first, and every answer \
reflects the files as they are saved now.`;
