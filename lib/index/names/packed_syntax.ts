/**
 * A file's syntax as one buffer, the same between threads and in the cache. It is a graph of plain objects, and a
 * question touches few of them, so each is unpacked only when it is reached. `v8.deserialize` would build them all.
 *
 * It holds the number of objects, the length of the strings, the length of each object, the strings as JSON, and the
 * objects. An object is a count and that many keys and values. A value is one varint, a payload above a tag. All
 * that is deflated, to a quarter, and follows two words with its length after and before.
 */

import { constants, deflateRawSync, inflateRawSync } from "node:zlib";
import { joinBytes } from "../../base/collections.ts";
import type { FileSyntax } from "../../model/syntax.ts";

const enum Tag {
  Number,
  String,
  Object,
  Array,
  Map,
  /** `true` or `Infinity`. What is false or undefined is left out. */
  Constant,
}
const TAGS = 8;
const CONSTANTS: readonly unknown[] = [true, Infinity];

/** The keys at which unpacking stops until they are read. */
const DEFERRED = new Map(
  [
    ...["uses", "calls", "texts", "declarations", "types", "keys", "labels", "exports", "byName"],
    ...["names", "members", "parameters", "supertypes", "results", "context", "type", "value"],
    ...["extensions", "opened", "narrowings"],
  ].map((key) => [key, `_${key}`]),
);

/** Why a file has no syntax. */
export interface Unparsed {
  readonly problem: string;
}

export function packSyntax(root: FileSyntax | Unparsed): Uint32Array<ArrayBuffer> {
  const strings = new Map<string, number>(), objects = new Map<object, number>([[root, 0]]);
  const head: number[] = [], body: number[] = [], lengths: number[] = [];
  const idIn = <T>(table: Map<T, number>, item: T) => table.get(item) ?? table.set(item, table.size).size - 1;
  const write = (value: unknown): void => {
    if (CONSTANTS.includes(value)) writeNumber(body, CONSTANTS.indexOf(value) * TAGS + Tag.Constant);
    else if (typeof value === "number") writeNumber(body, value * TAGS + Tag.Number);
    else if (typeof value === "string") writeNumber(body, idIn(strings, value) * TAGS + Tag.String);
    else if (Array.isArray(value)) {
      writeNumber(body, value.length * TAGS + Tag.Array);
      for (const item of value) write(item);
    } else if (value instanceof Map) {
      writeNumber(body, value.size * TAGS + Tag.Map);
      for (const entry of value) entry.forEach(write);
    } else writeNumber(body, idIn(objects, value as object) * TAGS + Tag.Object);
  };
  for (const object of objects.keys()) {
    const fields = Object.entries(object).filter(([, value]) => value !== undefined && value !== false);
    const start = body.length;
    writeNumber(body, fields.length);
    for (const [key, value] of fields) {
      writeNumber(body, idIn(strings, key));
      write(value);
    }
    lengths.push(body.length - start);
  }

  const text = new TextEncoder().encode(JSON.stringify([...strings.keys()]));
  for (const number of [objects.size, text.length].concat(lengths)) writeNumber(head, number);
  const whole = joinBytes([new Uint8Array(head), text, new Uint8Array(body)]);
  const deflated = deflateRawSync(whole, { level: 1 });
  const words = new Uint32Array(2 + Math.ceil(deflated.length / 4));
  words.set([deflated.length, whole.length]);
  new Uint8Array(words.buffer).set(deflated, 8);
  return words;
}

function writeNumber(bytes: number[], number: number): void {
  for (; number >= 128; number = Math.floor(number / 128)) bytes.push(number % 128 + 128);
  bytes.push(number);
}

/** The path is no part of the content, so it is given. */
export function unpackSyntax(words: Uint32Array, path: string): FileSyntax | Unparsed {
  // One chunk with room to spare is neither copied nor followed by another.
  const chunkSize = words[1] + constants.Z_MIN_CHUNK;
  const bytes = inflateRawSync(new Uint8Array(words.buffer, words.byteOffset + 8, words[0]), { chunkSize });
  return Object.assign(new Unpacker(bytes).object(0), { path }) as unknown as FileSyntax | Unparsed;
}

type Fields = Record<string, unknown>;

/** An object with deferred keys. Each holds, under its name in `DEFERRED`, the place of its value until that is read. */
class Deferring {
  [key: string]: unknown;

  constructor(readonly unpacker: Unpacker) {}
}
for (const [key, slot] of DEFERRED) {
  Object.defineProperty(Deferring.prototype, key, {
    get(this: Deferring) {
      const held = this[slot];
      return typeof held === "number" ? this[slot] = this.unpacker.valueAt(held) : held;
    },
  });
}

const utf8 = new TextDecoder();

class Unpacker {
  readonly #bytes: Uint8Array;
  readonly #starts: Uint32Array;
  readonly #strings: string[];
  readonly #objects = new Map<number, Fields>();
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    const count = this.#number(), textLength = this.#number();
    this.#starts = new Uint32Array(count + 1);
    for (let id = 0; id < count; id++) this.#starts[id + 1] = this.#starts[id] + this.#number();
    this.#strings = JSON.parse(utf8.decode(bytes.subarray(this.#at, this.#at + textLength)));
    this.#bytes = bytes.subarray(this.#at + textLength);
  }

  object(id: number): Fields {
    const known = this.#objects.get(id);
    if (known) return known;
    const back = this.#at, start = this.#starts[id];
    const object: Fields = this.#defers(start) ? new Deferring(this) : {};
    this.#objects.set(id, object);
    this.#at = start;
    for (let count = this.#number(); count > 0; count--) {
      const key = this.#strings[this.#number()], slot = DEFERRED.get(key);
      object[slot ?? key] = slot ? this.#skip() : this.#value();
    }
    this.#at = back;
    return object;
  }

  valueAt(at: number): unknown {
    this.#at = at;
    return this.#value();
  }

  #defers(start: number): boolean {
    this.#at = start;
    for (let count = this.#number(); count > 0; count--, this.#skip()) {
      if (DEFERRED.has(this.#strings[this.#number()])) return true;
    }
    return false;
  }

  #number(): number {
    for (let number = 0, scale = 1;; scale *= 128) {
      const byte = this.#bytes[this.#at++];
      number += byte % 128 * scale;
      if (byte < 128) return number;
    }
  }

  /** Gives where the value starts. */
  #skip(): number {
    const start = this.#at;
    for (let left = 1; left > 0; left--) {
      const head = this.#number(), tag = head % TAGS, payload = (head - tag) / TAGS;
      left += tag === Tag.Array ? payload : tag === Tag.Map ? 2 * payload : 0;
    }
    return start;
  }

  #value(): unknown {
    const head = this.#number(), tag = head % TAGS, payload = (head - tag) / TAGS;
    switch (tag) {
      case Tag.Number:
        return payload;
      case Tag.String:
        return this.#strings[payload];
      case Tag.Object:
        return this.object(payload);
      case Tag.Array: {
        const items = [];
        while (items.length < payload) items.push(this.#value());
        return items;
      }
      case Tag.Map: {
        const map = new Map();
        while (map.size < payload) map.set(this.#value(), this.#value());
        return map;
      }
      default:
        return CONSTANTS[payload];
    }
  }
}
