import * as z from 'zod';
import { validate } from '../machines/engine/basics/validate.js';

/** The options of `inspect`. */
export interface InspectOptions {
  /** By default 0, which picks a free one. */
  port?: number;
  /** The address to listen on. By default, 127.0.0.1. */
  host?: string;
  /** Lets the page send commands, change the rules, and pause, step and scale time. By default it can only look. */
  control?: boolean;
  /** The secret in the address: 16 to 256 letters, digits, `_` or `-`. By default, a new random one. */
  token?: string;
  /** Names by which a browser may reach it, besides loopback and its own address: a proxy's, for one. */
  allowedHosts?: readonly string[];
  /** Other pages that may connect, such as `https://viewer.example`. They still need the token. */
  allowedOrigins?: readonly string[];
  /** Also speaks the protocol of `@xstate/inspect`, at `xstateServer()`. */
  xstateInspect?: boolean;
}

const hostName = z.string().regex(/^([\w.-]+|\[[\da-f:.]+\])$/i, 'expected a host name with no scheme or port');
const origin = z
  .string()
  .refine(
    (text) => URL.canParse(text) && new URL(text).origin === text,
    'expected an origin such as https://example.com',
  );

const schema = z.strictObject({
  port: z.int().min(0).max(65_535).default(0),
  host: z.string().min(1).default('127.0.0.1'),
  control: z.boolean().default(false),
  token: z
    .string()
    .regex(/^[\w-]{16,256}$/, 'expected 16 to 256 letters, digits, _ or -')
    .optional(),
  allowedHosts: z.array(hostName).default([]),
  allowedOrigins: z.array(origin).default([]),
  xstateInspect: z.boolean().default(false),
});

export function checkOptions(options: InspectOptions): z.output<typeof schema> {
  return validate(schema, options, 'invalidArgument');
}
