/**
 * Runs git and reads its output: history, changes and the state of the work tree.
 * No other folder starts git.
 * @module
 */
