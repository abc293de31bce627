// Loaded into a real Lembra process, to make the fault in FAULT happen at an exact point.
import { ServerResponse } from 'node:http';
import { isMainThread } from 'node:worker_threads';

const { beforeSql, nth = 1, beforeReply, extractors } = JSON.parse(process.env.FAULT);

function intercept(prototype, name, change) {
  const original = prototype[name];
  prototype[name] = function (...args) {
    return original.apply(this, change.apply(this, args) ?? args);
  };
}
const die = () => process.kill(process.pid, 'SIGKILL');

if (isMainThread && beforeSql) {
  let seen = 0;
  intercept((await import('kysely')).DefaultQueryExecutor.prototype, 'executeQuery', ({ sql }) => {
    if (sql.startsWith(beforeSql) && ++seen === nth) die();
  });
}

if (isMainThread && beforeReply) {
  intercept(ServerResponse.prototype, 'writeHead', function () {
    if (this.req.url.endsWith(beforeReply)) die();
  });
}

// A file named after one of the functions below is "extracted" by it, under caps that a test can afford.
if (isMainThread && extractors) {
  const { Threads } = await import('../../dist/src/platform/threads.js');
  intercept(Threads.prototype, 'run', function (_module, _name, input, options) {
    this.heapMb = 200;
    const name = /^(hang|hoard)\./.exec((input.source ?? input).name)?.[1];
    return name && ['../test/ops/saboteur.js', name, null, { ...options, ...(name === 'hang' && { seconds: 2 }) }];
  });
}

export function hang() {
  for (;;);
}

export function hoard() {
  for (const heap = []; ; ) heap.push(new Array(10_000).fill(heap));
}

// The installed command is a bundle, with its own copies of what was changed above. The same code runs in its place.
if (isMainThread) {
  await import('../../dist/src/cli/main.js');
  process.exit();
}
