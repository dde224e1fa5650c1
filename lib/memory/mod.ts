/**
 * Reads and writes `.ai-memory/`, and anchors a fact to the text that it cites.
 * No other folder knows the stored format.
 * @module
 */
