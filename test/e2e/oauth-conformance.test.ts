import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { startProxy } from '../support/proxy.js';

// The suite cannot send a credential, so a proxy adds one.
const proxy = await startProxy();
const app = await startApp({ LEMBRA_PUBLIC_URL: proxy.url }, { worker: false });
Object.assign(proxy, { target: app.url, headers: { authorization: `Bearer ${(await app.newUser()).key}` } });

const SUITE = createRequire(import.meta.url).resolve('@modelcontextprotocol/conformance/dist/index.js');

// It imports `fs.globSync`, which Node 20 lacks and these scenarios never call.
const script = (source) => `data:text/javascript,${encodeURIComponent(source)}`;
const fs = script('export * from "node:fs"; export const globSync = undefined;');
const hooks = script(`export const resolve = (name, context, next) =>
  next(name === 'fs' && context.parentURL.endsWith('/conformance/dist/index.js') ? ${JSON.stringify(fs)} : name, context);`);
const shim = script(`import { register } from 'node:module'; register(${JSON.stringify(hooks)});`);

test.each([
  ['server-initialize', 'server', '/mcp'],
  ['ping', 'server', '/mcp'],
  ['tools-list', 'server', '/mcp'],
  ['dns-rebinding-protection', 'server', '/mcp'],
  ['http-header-validation', 'server', '/mcp'],
  ['authorization-server-metadata-endpoint', 'authorization', ''],
])("the MCP conformance suite's %s passes", async (scenario, command, path) => {
  const args = ['--import', shim, SUITE, command, '--url', proxy.url + path, '--scenario', scenario];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { cwd: app.folder }).catch(
    (failed) => failed,
  );
  expect(stdout + stderr).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed/);
});
