/**
 * Reads and checks `.repolore.json`.
 * It does not act on what the file says.
 * @module
 */
