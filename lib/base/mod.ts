/**
 * Plumbing that any program needs: collections, text, paths, errors and safe file writes.
 * It knows nothing of the product.
 * @module
 */
