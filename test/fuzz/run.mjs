// `npm run fuzz -- SECONDS [NAME...]`: gives each property new inputs for that long, one file at a time.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const HEAP_MB = 1024;
const SPARE_SECONDS = 120;

const [given = '60', ...names] = process.argv.slice(2);
const seconds = Number(given);
const files = readdirSync(join(ROOT, 'test'), { recursive: true })
  .map((path) => join('test', path))
  .filter((path) => /\.property(\.\w+)?\.test\.ts$/.test(path))
  .filter((path) => !names.length || names.some((name) => path.includes(name)))
  .sort();
if (!(seconds > 0) || !files.length) {
  console.error('Usage: npm run fuzz -- SECONDS [PART_OF_A_FILE_NAME...]');
  process.exit(2);
}

const vitest = (...args) => [join(ROOT, 'node_modules/vitest/vitest.mjs'), ...args];

async function fuzz(file) {
  // A property inside a loop or a table runs several times, hence the margin.
  const properties = readFileSync(join(ROOT, file), 'utf8').match(/\bruns\(/g)?.length ?? 1;
  const cap = 10 * properties * seconds + SPARE_SECONDS;
  const profile = file.endsWith('.server.test.ts') ? 'server' : 'embedded';
  const child = spawn(process.execPath, vitest('run', file, '--project', profile, `--testTimeout=${cap * 1000}`), {
    cwd: ROOT,
    env: { ...process.env, FUZZ_SECONDS: given, NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}` },
    stdio: ['ignore', 'inherit', 'inherit'],
    // A group of its own, since a worker that loops for ever hears no request to stop.
    detached: true,
  });
  const kill = () => process.kill(-child.pid, 'SIGKILL');
  const interrupt = () => {
    kill();
    process.exit(130);
  };
  const timer = setTimeout(kill, cap * 1000);
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  const [code] = await once(child, 'exit');
  clearTimeout(timer);
  process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  if (code === null) return `STOPPED after ${cap} s`;
  return code === 0 ? 'ok' : 'FAILED';
}

const outcomes = [];
for (const file of files) outcomes.push([await fuzz(file), file]);
for (const outcome of outcomes) console.log(outcome.join('  '));
process.exitCode = outcomes.every(([outcome]) => outcome === 'ok') ? 0 : 1;
