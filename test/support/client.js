// From the build, since the benchmarks load this file in plain Node.
export { freePort } from '../../dist/scripts/services/daemon.js';

/** Calls a running Lembra as its users' programs do. Each reply is `{status, headers, text, body}`. */
export function clientOf(url) {
  async function http(path, { token, json, body, method = json || body ? 'POST' : 'GET', headers } = {}) {
    const reply = await fetch(new URL(path, url), {
      method,
      redirect: 'manual',
      body: json ? JSON.stringify(json) : body,
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(json && { 'content-type': 'application/json' }),
        ...headers,
      },
    });
    const text = await reply.text();
    const parsed = text && reply.headers.get('content-type')?.includes('json') ? JSON.parse(text) : undefined;
    return { status: reply.status, headers: reply.headers, text, body: parsed };
  }
  const rest = (token, name, args = {}) => http(`/api/public/mcp/${name}?${new URLSearchParams(args)}`, { token });
  const rpc = (path, token, method, params) => http(path, { token, json: { jsonrpc: '2.0', id: 1, method, params } });
  return {
    url,
    http,
    rest,
    rpc,
    tool: (token, name, args = {}, path = '/mcp') => rpc(path, token, 'tools/call', { name, arguments: args }),
    /** The owner's API: `api(key, 'PATCH /items/1', {done: true})`. */
    api(token, route, json) {
      const [method, path] = route.split(' ');
      return http(`/api/v1${path}`, { token, method, json });
    },
    upload(token, route, name, content, fields = {}) {
      const [method, path] = route.split(' ');
      const body = new FormData();
      body.set('file', new Blob([content]), name);
      for (const [field, value] of Object.entries(fields)) body.set(field, value);
      return http(`/api/v1${path}`, { token, method, body });
    },
    /** A search's results. A refusal throws, so that it never passes for "nothing found". */
    async search(token, query, args = {}) {
      const { status, text, body } = await rest(token, 'buscar_memorias', { query, ...args });
      if (status !== 200) throw new Error(`The search was refused: ${text}`);
      return body.resultados;
    },
  };
}
