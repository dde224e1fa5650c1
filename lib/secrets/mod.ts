/**
 * Finds passwords, keys and tokens in text, and masks them.
 * It sees text and paths, never an answer's shape.
 * @module
 */
