/**
 * Turns typed results into Markdown or JSON within a budget.
 * It reads no repository.
 * @module
 */
