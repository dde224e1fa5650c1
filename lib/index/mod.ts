/**
 * Turns one file's bytes into its definitions, imports, uses and search terms.
 * It never looks at a second file, and how it packs them is private.
 * @module
 */
