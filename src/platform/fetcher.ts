import type { Agent } from 'undici';
import { SECOND } from './clock.js';
import { LembraError } from './errors.js';
import { MAX_FETCH_SECONDS, MAX_FILE_BYTES, sizeInWords } from './limits.js';
import type { Settings } from './settings.js';

/** A site must send this much in every stretch of `stallSeconds`, or it is holding a worker for nothing. */
const LEAST_BYTES = 16 * 1024;

interface FetchCaps {
  /** Of the body, once decompressed. */
  maxBytes?: number;
  /** For the whole exchange, redirects and body included. */
  seconds?: number;
  stallSeconds?: number;
  /** False makes a redirect a failure. */
  redirects?: boolean;
}

export type Fetcher = (input: string | URL | Request, init?: RequestInit) => Promise<Response>;

/**
 * A `fetch` for addresses that users choose. It, and the body that it gives, fail with `blocked_address`,
 * `too_large` or `fetch_failed`, or with the reason of the caller's own signal.
 */
export function createFetcher(
  { allowPrivateHosts }: Pick<Settings, 'allowPrivateHosts'>,
  { maxBytes = MAX_FILE_BYTES, seconds = MAX_FETCH_SECONDS, stallSeconds = 30, redirects = true }: FetchCaps = {},
): Fetcher {
  let dispatcher: Agent | undefined;
  return async (input, init) => {
    const [{ fetch }, { publicAgent }] = await Promise.all([import('undici'), import('./public-address.js')]);
    dispatcher ??= publicAgent(allowPrivateHosts);
    const request = new Request(input, init);
    const { host, protocol } = new URL(request.url);
    if (!/^https?:$/.test(protocol)) throw new LembraError('blocked_address', 'Only http and https can be fetched.');
    const watch = watchTransfer(host, { maxBytes, seconds, stallSeconds }, init?.signal ?? request.signal);
    try {
      const reply = await fetch(request.url, {
        method: request.method,
        headers: [...request.headers],
        body: request.body && (await request.arrayBuffer()),
        redirect: redirects || request.redirect === 'manual' ? request.redirect : 'error',
        signal: watch.signal,
        dispatcher,
      });
      if (request.method !== 'HEAD') watch.checkSize(Number(reply.headers.get('content-length')));
      if (!reply.body) watch.end();
      const body = reply.body && watched(reply.body.getReader(), watch);
      // The constructor takes no address, and no status above 599, which some sites send.
      const response = new Response(body, { status: Math.min(reply.status, 599), headers: [...reply.headers] });
      return Object.defineProperties(response, {
        status: { value: reply.status },
        url: { value: reply.url },
        redirected: { value: reply.redirected },
      });
    } catch (error) {
      throw watch.fail(error);
    }
  };
}

type Watch = ReturnType<typeof watchTransfer>;

function watchTransfer(host: string, caps: Required<Omit<FetchCaps, 'redirects'>>, outer: AbortSignal) {
  const stop = new AbortController();
  const abort = () => stop.abort(outer.reason);
  const giveUp = (why: string) => stop.abort(new LembraError('fetch_failed', `${host} ${why}.`));
  let [received, seen] = [0, 0];
  const deadline = setTimeout(giveUp, caps.seconds * SECOND, `took more than ${caps.seconds} seconds`).unref();
  const stall = setInterval(() => {
    if (received - seen < LEAST_BYTES) giveUp('is answering too slowly');
    seen = received;
  }, caps.stallSeconds * SECOND).unref();
  if (outer.aborted) abort();
  outer.addEventListener('abort', abort);

  function end() {
    clearTimeout(deadline);
    clearInterval(stall);
    outer.removeEventListener('abort', abort);
  }
  stop.signal.addEventListener('abort', end);
  function checkSize(bytes: number) {
    if (bytes > caps.maxBytes) {
      throw new LembraError('too_large', `The download is over the limit of ${sizeInWords(caps.maxBytes)}.`);
    }
  }
  return {
    signal: stop.signal,
    end,
    checkSize,
    count(bytes: number) {
      received += bytes;
      checkSize(received);
    },
    /** Ends the transfer, and gives what to throw. */
    fail(error: unknown): unknown {
      end();
      stop.abort(explain(host, error));
      return stop.signal.reason;
    },
  };
}

function watched(reader: Pick<ReadableStreamDefaultReader<Uint8Array>, 'read' | 'cancel'>, watch: Watch) {
  return new ReadableStream<Uint8Array>({
    async pull(controller) {
      try {
        const { done, value } = await reader.read();
        if (done) {
          watch.end();
          return controller.close();
        }
        watch.count(value.length);
        controller.enqueue(value);
      } catch (error) {
        throw watch.fail(error);
      }
    },
    cancel() {
      watch.end();
      return reader.cancel();
    },
  });
}

const FAULTS: [RegExp, string][] = [
  [/ENOTFOUND|EAI_AGAIN/, 'was not found. Check the link'],
  [/ECONNREFUSED/, 'refused the connection'],
  [/CERT|SSL|TLS|UNABLE_TO_VERIFY/, 'has no valid certificate'],
  [/redirect count/, 'redirects in a loop'],
  [/unexpected redirect/, 'answered with a redirect, which is not followed here'],
  [/TIMEOUT|ETIMEDOUT/, 'did not answer in time'],
  [/SOCKET|ECONNRESET|LENGTH_MISMATCH/, 'broke off the connection'],
];

function explain(host: string, error: unknown): LembraError {
  const cause = (error as Error | undefined)?.cause ?? error;
  if (cause instanceof LembraError) return cause;
  const { code, message } = (cause ?? {}) as { code?: string; message?: string };
  const fault = FAULTS.find(([pattern]) => pattern.test(`${code ?? message}`))?.[1] ?? 'could not be reached';
  return new LembraError('fetch_failed', `${host} ${fault}.`, { cause });
}
