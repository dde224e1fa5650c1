/**
 * Files go to a parser thread, and their results come back, many to a message. Both travel in one bare buffer,
 * since Deno looks at each element of a typed array in a message.
 */
import { joinBytes } from "../../base/collections.ts";
import type { ParseJob } from "../extract.ts";

export interface Parcel {
  readonly buffer: ArrayBuffer;
  /** In bytes. */
  readonly lengths: readonly number[];
}

export interface JobBatch extends Parcel {
  readonly jobs: readonly Omit<ParseJob, "bytes">[];
}

export function packJobs(jobs: readonly ParseJob[]): JobBatch {
  return { ...wrap(jobs.map(({ bytes }) => bytes)), jobs: jobs.map(({ bytes: _, ...rest }) => rest) };
}

export function unpackJobs(batch: JobBatch): ParseJob[] {
  return unwrap(batch).map((bytes, i) => ({ ...batch.jobs[i], bytes }));
}

export function packResults(results: readonly Uint32Array[]): Parcel {
  return wrap(
    results.map(({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength)),
  );
}

export function unpackResults(parcel: Parcel): Uint32Array[] {
  return unwrap(parcel).map(({ buffer, byteOffset, length }) =>
    new Uint32Array(buffer, byteOffset, length / 4)
  );
}

/** Frees its bytes now. Having lived a while, they would otherwise wait for a full collection. */
export function discard({ buffer }: Parcel): void {
  buffer.transfer(0);
}

function wrap(parts: readonly Uint8Array[]): Parcel {
  return { buffer: joinBytes(parts).buffer, lengths: parts.map(({ length }) => length) };
}

function unwrap({ buffer, lengths }: Parcel): Uint8Array[] {
  let end = 0;
  return lengths.map((length) => new Uint8Array(buffer, (end += length) - length, length));
}
