/**
 * Reads what an application wires together with strings: routes, environment variables and tables.
 * It does no input or output, and nothing of it runs until a question needs it.
 * @module
 */
