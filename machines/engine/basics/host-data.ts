import { type ErrorCode, invalid, type Path, quote } from './error.js';
import { LIMITS } from './limits.js';

/** The host's JSON, checked and frozen. Its members are private, so whatever serialises a context or an event finds nothing. */
export class HostData {
  readonly #value: unknown;
  readonly #text: string;

  /** Throws, with `code`, unless `input` is plain JSON within the limits. */
  constructor(input: unknown, code: ErrorCode) {
    this.#value = frozenCopy(input, code);
    this.#text = JSON.stringify(this.#value);
    if (utf8Length(this.#text) > LIMITS.dataBytes) throw invalid(code, ['data'], TOO_LARGE);
  }

  get value(): unknown {
    return this.#value;
  }

  get text(): string {
    return this.#text;
  }
}

const TOO_LARGE = `is larger than the limit of ${LIMITS.dataBytes} bytes of JSON`;

/** Refuses what `JSON.stringify` would silently drop or change. */
function frozenCopy(input: unknown, code: ErrorCode): unknown {
  // Each value takes a byte at least, so counting them ends the walk of something huge early.
  let count = 0;

  function copy(value: unknown, path: Path): unknown {
    if (++count > LIMITS.dataBytes) throw invalid(code, ['data'], TOO_LARGE);
    if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
    // JSON has no -0.
    if (Number.isFinite(value)) return value || 0;
    if (!Array.isArray(value) && !isPlainObject(value))
      throw invalid(code, path, `expected plain JSON, got ${describe(value)}`);
    if (path.length > LIMITS.dataDepth)
      throw invalid(code, path.slice(0, 2), `contains itself, or is nested more than ${LIMITS.dataDepth} deep`);
    return Object.freeze(
      Array.isArray(value)
        ? Array.from(value, (item, index) => copy(item, [...path, index]))
        : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copy(item, [...path, key])])),
    );
  }

  return copy(input, ['data']);
}

/** Not compared with `Object.prototype`, which is another object in each context of an embedded engine. */
function isPlainObject(value: unknown): value is object {
  if (typeof value !== 'object' || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

function describe(value: unknown): string {
  if (typeof value === 'bigint') return 'a bigint';
  return typeof value === 'object' ? `an instance of ${value?.constructor?.name || 'a class'}` : quote(value);
}

/** An embedded engine may have no `TextEncoder`. */
function utf8Length(text: string): number {
  let bytes = text.length;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    const isSurrogate = unit >= 0xd800 && unit <= 0xdfff;
    if (unit >= 0x80) bytes += unit < 0x800 || isSurrogate ? 1 : 2;
  }
  return bytes;
}
