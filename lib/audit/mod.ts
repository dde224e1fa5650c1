/**
 * Reads lock files, and checks their packages against OSV's advisories.
 * It does not word its findings as a report.
 * @module
 */
