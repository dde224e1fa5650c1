/**
 * Lists and reads the files of a folder or of a GitHub repository, behind one interface.
 * It does not know what is in them.
 * @module
 */
