/**
 * Files go to a parser thread, and their results come back, many to a message. Both travel in one bare buffer,
 * since Deno looks at each element of a typed array in a message.
 */
import { joinBytes } from "../../base/collections.ts";
import type { Parse, ParseJob } from "../extract.ts";

export interface PackedBytes {
  readonly buffer: ArrayBuffer;
  /** In bytes. */
  readonly lengths: readonly number[];
}

export interface JobBatch extends PackedBytes {
  readonly jobs: readonly Omit<ParseJob, "bytes">[];
}

export function packJobs(jobs: readonly ParseJob[]): JobBatch {
  return { ...wrap(jobs.map(({ bytes }) => bytes)), jobs: jobs.map(({ bytes: _, ...rest }) => rest) };
}

export function unpackJobs(batch: JobBatch): ParseJob[] {
  return unwrap(batch).map((bytes, i) => ({ ...batch.jobs[i], bytes }));
}

export interface ResultBatch extends PackedBytes {
  readonly failures: readonly boolean[];
}

export function packResults(results: readonly Parse[]): ResultBatch {
  const parts = results.map(({ words }) => new Uint8Array(words.buffer, words.byteOffset, words.byteLength));
  return { ...wrap(parts), failures: results.map(({ hasFailed }) => hasFailed) };
}

export function unpackResults(batch: ResultBatch): Parse[] {
  return unwrap(batch).map(({ buffer, byteOffset, length }, i) => ({
    words: new Uint32Array(buffer, byteOffset, length / 4),
    hasFailed: batch.failures[i],
  }));
}

/** Frees its bytes now. Having lived a while, they would otherwise wait for a full collection. */
export function discard({ buffer }: PackedBytes): void {
  buffer.transfer(0);
}

function wrap(parts: readonly Uint8Array[]): PackedBytes {
  return { buffer: joinBytes(parts).buffer, lengths: parts.map(({ length }) => length) };
}

function unwrap({ buffer, lengths }: PackedBytes): Uint8Array[] {
  let end = 0;
  return lengths.map((length) => new Uint8Array(buffer, (end += length) - length, length));
}
