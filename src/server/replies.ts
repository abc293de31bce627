import type { FastifyReply, FastifyRequest } from 'fastify';
import { HTTP_STATUS } from '../connectors/status.js';
import { LembraError } from '../platform/errors.js';
import type { OutgoingFile } from '../platform/files/transfer.js';

/** The status and headers of a refusal. The metadata of `resource` tells a client how to get a token. */
export function refusing(reply: FastifyReply, error: LembraError, publicUrl: string, resource?: string) {
  const status = HTTP_STATUS[error.code];
  if (error.retryAfterSeconds) reply.header('retry-after', error.retryAfterSeconds);
  if (status === 401) {
    const fault = error.code === 'missing_token' ? [] : ['error="invalid_token"'];
    const metadata = resource
      ? `resource_metadata="${publicUrl}/.well-known/oauth-protected-resource${resource}"`
      : 'realm="lembra"';
    reply.header('www-authenticate', `Bearer ${[...fault, metadata].join(', ')}`);
  }
  return reply.code(status);
}

/** Fastify's own refusals of a request, in our terms. */
export function requestFault(thrown: unknown) {
  const { statusCode = 500, message } = thrown as { statusCode?: number; message: string };
  if (statusCode === 413) return new LembraError('too_large', 'The request is too large.');
  return statusCode < 500 ? new LembraError('invalid_argument', message) : thrown;
}

function askedRange(header: string | undefined, size: number) {
  const [, from = '', to = ''] = /^bytes=(\d*)-(\d*)$/.exec(header ?? '') ?? [];
  if (!from && !to) return undefined;
  if (!from) return { start: Math.max(0, size - Number(to)), end: size - 1 };
  return { start: Number(from), end: Math.min(to ? Number(to) : size, size - 1) };
}

/** Always an attachment in a sandbox: a stored file is somebody's data, and must never run as a page of ours. */
export async function sendFile(
  request: FastifyRequest,
  reply: FastifyReply,
  { name, mediaType, size, open }: OutgoingFile,
) {
  const range = size === undefined ? undefined : askedRange(request.headers.range, size);
  if (range && range.start > range.end) return reply.code(416).header('content-range', `bytes */${size}`).send();
  const stream = await open(range);
  const encoded = encodeURIComponent(name.toWellFormed()).replace(
    /['()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  reply.type(/html|script|css/i.test(mediaType) ? 'application/octet-stream' : mediaType);
  reply.header('content-disposition', `attachment; filename*=UTF-8''${encoded}`);
  reply.header('content-security-policy', "sandbox; default-src 'none'");
  if (size !== undefined)
    reply.header('accept-ranges', 'bytes').header('content-length', range ? range.end - range.start + 1 : size);
  if (range) reply.code(206).header('content-range', `bytes ${range.start}-${range.end}/${size}`);
  return reply.send(stream);
}
