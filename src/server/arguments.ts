import type { FastifyRequest } from 'fastify';
import { fromText } from '../connectors/json-schema.js';
import { readsQuery, takesUpload } from '../connectors/openapi.js';
import type { Operation } from '../connectors/operation.js';
import { LembraError } from '../platform/errors.js';
import { fileTooLarge, spool, withScratch } from '../platform/files/save.js';
import { ReceivedFile } from '../platform/files/transfer.js';
import { MAX_FILE_BYTES } from '../platform/limits.js';
import type { Settings } from '../platform/settings.js';

function readJson(body: unknown): object {
  try {
    const parsed = JSON.parse(String(body ?? '').trim() || '{}');
    if (typeof parsed === 'object' && parsed && !Array.isArray(parsed)) return parsed;
  } catch {}
  throw new LembraError('invalid_argument', 'The body must be a JSON object.');
}

/** Streams the form's file to `path`. Its other fields may come before or after it. */
async function readForm(request: FastifyRequest, path: string, mostBytes: number) {
  if (!request.isMultipart())
    throw new LembraError('invalid_argument', 'Send the file as the part "file" of a multipart form.');
  if (Number(request.headers['content-length']) > mostBytes + 2 ** 20) throw fileTooLarge(mostBytes);
  const form: Record<string, unknown> = {};
  try {
    for await (const part of request.parts({
      limits: { files: 1, fields: 20, fieldSize: 2 ** 16, fileSize: mostBytes + 1 },
    })) {
      if (part.type === 'field') form[part.fieldname] = part.value;
      else {
        const { hash, size } = await spool(part.file, path, mostBytes);
        form[part.fieldname] = new ReceivedFile(part.filename ?? '', path, hash, size);
      }
    }
  } catch (cause) {
    if (cause instanceof LembraError || (cause as NodeJS.ErrnoException).syscall) throw cause;
    throw new LembraError(
      'invalid_argument',
      'The form is cut short or malformed. Send one file, in the part "file".',
      { cause },
    );
  }
  return form;
}

/** Lends `work` an operation's arguments, gathered from the path and from the query, the JSON body or the form. */
export function withArguments<Result>(
  settings: Settings,
  request: FastifyRequest,
  operation: Operation,
  work: (given: object) => Promise<Result>,
) {
  const typed = (given: unknown) => fromText(operation.input, { ...(given as object), ...(request.params as object) });
  if (readsQuery(request.method)) return work(typed(request.query));
  if (!takesUpload(operation)) return work({ ...readJson(request.body), ...typed({}) });
  return withScratch(settings, async (path) =>
    work(typed(await readForm(request, path, operation.mostBytes ?? MAX_FILE_BYTES))),
  );
}
