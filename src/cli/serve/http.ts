import type { IncomingMessage, ServerResponse } from 'node:http';
import { VitalchartError } from '../../../machines/engine/basics/error.js';
import type { Access } from './access.js';

/** The size of a request's body. */
const MAX_BODY_BYTES = 65_536;

/** A request that gets an error status. */
export class HttpError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function expectToken(access: Access, request: IncomingMessage, response: ServerResponse): void {
  if (access.hasToken(request)) return;
  response.setHeader('www-authenticate', 'Bearer');
  throw new HttpError(401, 'unauthorized', 'Send the header "Authorization: Bearer TOKEN".');
}

/** The JSON of a request, or undefined for an empty body. */
export async function readJson(request: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    // Read to the end, or the client might see a reset in place of the answer.
    for await (const chunk of request) {
      size += chunk.length;
      if (size <= MAX_BODY_BYTES) chunks.push(chunk);
    }
    if (size <= MAX_BODY_BYTES)
      return size === 0 ? undefined : JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
  } catch (error) {
    throw new HttpError(400, 'invalidJson', `The body is not JSON: ${(error as Error).message}`);
  }
  throw new HttpError(413, 'tooLarge', `The body is larger than ${MAX_BODY_BYTES} bytes.`);
}

/** Answers with JSON, or with 204 if there is no body. */
export function answer(response: ServerResponse, body: unknown, status = 200): void {
  if (body === undefined) response.writeHead(204).end();
  else {
    const headers = {
      'content-type': 'application/json',
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
    };
    response.writeHead(status, headers).end(`${JSON.stringify(body)}\n`);
  }
}

function statusOf(code: string): number {
  if (code === 'inUse' || code === 'misuse') return 409;
  if (['storeFailed', 'closed', 'unsaved', 'leaseLost'].includes(code)) return 503;
  return code === 'invalidCommand' || code === 'invalidArgument' ? 400 : 500;
}

/** Answers with an error. One that is neither the caller's nor the store's is reported too. */
export function answerError(response: ServerResponse, error: unknown, report: (error: unknown) => void): void {
  if (error instanceof HttpError)
    answer(response, { error: { code: error.code, message: error.message } }, error.status);
  else if (error instanceof VitalchartError) {
    const { code, message, path } = error;
    answer(response, { error: { code, message, path } }, statusOf(code));
  } else {
    report(error);
    answer(response, { error: { code: 'internal', message: 'Something went wrong; see the log.' } }, 500);
  }
}
