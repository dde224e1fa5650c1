/**
 * Works out what each import and each name means across files.
 * It does no input or output, and ranks nothing.
 * @module
 */
