import type { OwnerRoutes } from '../../connectors/owner/connector.js';
import type { ReceivedFile } from '../../platform/files/transfer.js';
import { ApiError } from './errors';

export type Route = keyof OwnerRoutes;
export type Output<R extends Route> = OwnerRoutes[R]['output'];
export type Input<R extends Route> = InBrowser<OwnerRoutes[R]['input']>;
type InBrowser<Fields> = { [Name in keyof Fields]: Fields[Name] extends ReceivedFile ? File : Fields[Name] };

export interface CallOptions {
  signal?: AbortSignal;
  /** The share of an upload that has been sent, from 0 to 1. */
  onProgress?(share: number): void;
}

/** Fires `signed-out` when the owner's API finds no session. */
export const sessionEvents = new EventTarget();

/** `fetch` cannot report an upload's progress. */
function exchange(method: string, url: string, body: object | undefined, { signal, onProgress }: CallOptions) {
  return new Promise<XMLHttpRequest>((resolve, reject) => {
    const call = new XMLHttpRequest();
    call.open(method, url);
    call.responseType = 'json';
    call.onload = () => resolve(call);
    call.onerror = () => reject(new ApiError('offline'));
    call.onabort = () => reject(signal?.reason);
    if (onProgress) call.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    signal?.addEventListener('abort', () => call.abort());
    if (!body || body instanceof FormData) return call.send(body);
    call.setRequestHeader('content-type', 'application/json');
    call.send(JSON.stringify(body));
  });
}

/** Any JSON call to this server. A refusal is thrown as an `ApiError`. */
export async function request<Reply>(method: string, url: string, body?: object, options: CallOptions = {}) {
  const { status, response } = await exchange(method, url, body, options);
  if (status < 400) return response as Reply;
  // A proxy in front of Lembra refuses without a body of ours.
  const code = response?.error ?? response?.code ?? (status === 413 ? 'too_large' : 'unavailable');
  throw new ApiError(code, response?.message, status, response?.details);
}

function place(route: Route, input: object) {
  const [method = '', pattern = ''] = route.split(' ');
  const fields = new Map(Object.entries(input).filter(([, value]) => value !== undefined));
  const path = pattern.replace(/:(\w+)/g, (_, name) => {
    const value = fields.get(name);
    fields.delete(name);
    return encodeURIComponent(value);
  });
  return { method, path: `/api/v1${path}`, fields: [...fields] };
}

/** The address of a call that takes a query: what a download links to. */
export function urlOf<R extends Route>(route: R, input: Input<R>) {
  const { path, fields } = place(route, input);
  const pairs = fields.flatMap(([name, value]) => [value].flat().map((each) => [name, String(each)]));
  return pairs.length ? `${path}?${new URLSearchParams(pairs)}` : path;
}

function bodyOf(fields: [string, string | File][]) {
  if (!fields.some(([, value]) => value instanceof File)) return Object.fromEntries(fields);
  const form = new FormData();
  for (const [name, value] of fields) form.append(name, value);
  return form;
}

/** Calls the owner's API: `api('PATCH /items/:id', {id, done: true})`. A `File` among the fields makes it an upload. */
export async function api<R extends Route>(route: R, input: Input<R>, options?: CallOptions): Promise<Output<R>> {
  const { method, path, fields } = place(route, input);
  try {
    return await (method === 'GET' || method === 'DELETE'
      ? request(method, urlOf(route, input), undefined, options)
      : request(method, path, bodyOf(fields), options));
  } catch (error) {
    if (error instanceof ApiError && error.status === 401) sessionEvents.dispatchEvent(new Event('signed-out'));
    throw error;
  }
}
