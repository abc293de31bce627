import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { paginateListObjectsV2, S3 } from '@aws-sdk/client-s3';
import { LembraError, unavailable } from '../errors.js';
import { type FileStore, missingFile } from './store.js';

const PUT_TRIES = 5;

const quiet = () => {};
const isMissing = (error: { name?: string }) => error.name === 'NoSuchKey' || error.name === 'NotFound';
const failed = (cause: unknown): never => {
  throw unavailable('The file store', cause);
};

/** With no key in the address, the SDK finds credentials in its usual places. */
export function s3Store(address: string): FileStore {
  const { origin, username, password, pathname, searchParams } = new URL(address);
  const Bucket = pathname.split('/')[1];
  if (!Bucket) throw new LembraError('invalid_argument', 'LEMBRA_S3_URL must end with the name of a bucket.');
  // On Node 20 the SDK would print a notice about its own future into the JSON logs.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
  const client = new S3({
    endpoint: origin,
    region: searchParams.get('region') ?? 'us-east-1',
    forcePathStyle: true,
    logger: { debug: quiet, info: quiet, warn: quiet, error: quiet },
    credentials: username
      ? { accessKeyId: decodeURIComponent(username), secretAccessKey: decodeURIComponent(password) }
      : undefined,
    // Many S3-compatible stores refuse the trailing checksums that the SDK otherwise adds.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    requestHandler: { connectionTimeout: 5000, socketTimeout: 60_000 },
  });
  return {
    async put(Key, path) {
      const ContentLength = (await stat(path)).size;
      // A store may answer 5xx to any request, meaning "try again", and the SDK cannot send a stream twice.
      for (let tries = 1; ; tries++) {
        const Body = createReadStream(path);
        try {
          await client.putObject({ Bucket, Key, ContentLength, Body });
          return;
        } catch (error) {
          const { $metadata, code } = error as { $metadata?: { httpStatusCode?: number }; code?: string };
          if (tries === PUT_TRIES || !(($metadata?.httpStatusCode ?? 0) >= 500 || code === 'ECONNRESET')) failed(error);
          await sleep(100 * 2 ** tries);
        } finally {
          Body.destroy();
        }
      }
    },
    async read(Key, range) {
      const Range = range && `bytes=${range.start}-${range.end}`;
      const { Body } = await client.getObject({ Bucket, Key, Range }).catch((error) => {
        if (isMissing(error)) throw missingFile();
        return failed(error);
      });
      return Body as Readable;
    },
    size: (Key) =>
      client.headObject({ Bucket, Key }).then(
        ({ ContentLength }) => ContentLength,
        (error) => (isMissing(error) ? undefined : failed(error)),
      ),
    async remove(Key) {
      await client.deleteObject({ Bucket, Key }).catch(failed);
    },
    async *list(Prefix) {
      try {
        for await (const { Contents = [] } of paginateListObjectsV2({ client }, { Bucket, Prefix })) {
          for (const { Key, LastModified } of Contents) if (Key) yield { key: Key, modifiedAt: Number(LastModified) };
        }
      } catch (cause) {
        failed(cause);
      }
    },
  };
}
