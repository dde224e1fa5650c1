/**
 * One typed reader for each format of manifest, from its text alone. The import resolvers, the profile and
 * the audit share them. `formats.ts` lists them all, and so loads the slow parsers of `markup.ts`.
 * @module
 */
