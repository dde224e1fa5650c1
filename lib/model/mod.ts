/**
 * The product's nouns as plain types, with their limits.
 * It does no input or output.
 * @module
 */
