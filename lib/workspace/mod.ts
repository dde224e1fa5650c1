/**
 * Keeps one repository's index and history fresh. `refresh()` gives an immutable state.
 * It knows no tool.
 * @module
 */
