/**
 * Pure functions from the graph and the history to findings: rank, map, impact, profile, risk.
 * It does no input or output, and knows no budget in tokens.
 * @module
 */
