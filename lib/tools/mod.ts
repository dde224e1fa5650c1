/**
 * One file for each tool: its arguments, a call into analysis, and a rendering.
 * It does not know which surface calls it.
 * @module
 */
