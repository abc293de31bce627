import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { transact } from '../../src/platform/database/database.js';
import { newInstallation, until } from './installation.js';

const MB = 2 ** 20;

function succeeds(program, ...args) {
  try {
    return Boolean(execFileSync(program, args, { stdio: 'pipe' }));
  } catch {
    return false;
  }
}

/** A small file system where one can be mounted. Elsewhere, a limit on the size of the files that a process writes. */
function smallDisk() {
  const folder = mkdtempSync(join(tmpdir(), 'lembra-disk-'));
  const mounted = succeeds('mount', '-t', 'tmpfs', '-o', 'size=48m', 'tmpfs', folder);
  onTestFinished(() => {
    if (mounted) execFileSync('umount', ['-l', folder]);
    rmSync(folder, { recursive: true });
  });
  const filler = join(folder, 'filler');
  const limit = ({ child }, bytes) => execFileSync('prlimit', [`--pid=${child.pid}`, `--fsize=${bytes}:`]);
  if (!mounted) {
    return (
      succeeds('prlimit', '--version') && {
        folder,
        fill: (server) => limit(server, 0),
        free: (server) => limit(server, 'unlimited'),
      }
    );
  }
  return {
    folder,
    fill: () => expect(() => writeFileSync(filler, Buffer.alloc(49 * MB))).toThrow(/ENOSPC/),
    free: () => rmSync(filler, { force: true }),
  };
}

test('on a full disk writes are refused by name, reads go on, and accepted work ends once there is room', async ({
  skip,
}) => {
  const disk = smallDisk();
  if (!disk) return skip('neither a tmpfs nor prlimit is available');
  const installation = await newInstallation({ LEMBRA_DATA_DIR: join(disk.folder, 'data') });
  onTestFinished(() => installation.remove());
  const user = await installation.newUser();
  const [api, worker] = [await installation.api(), await installation.worker()];
  const { importFile, send, settled, search, execute, count } = user.at(api);
  await importFile('a.txt', 'As girafas pastam.');
  // The worker is held still, at a moment when it has no lock, so that the disk fills before it sees the book.
  await transact((await installation.services()).db, async () => worker.child.kill('SIGSTOP'));
  const book = Array.from({ length: 2000 }, (_, i) => `Folha ${i}. ${'Texto corrido da obra. '.repeat(100)}`).join(
    '\f',
  );
  const id = await send('book.txt', book);

  for (const each of [api, worker]) disk.fill(each);
  worker.child.kill('SIGCONT');
  const upload = await api.upload(user.key, 'POST /imports/file', 'b.txt', 'As zebras correm.');
  expect([upload.status, upload.body.message]).toEqual([503, expect.stringMatching(/disk is full/)]);
  // The database's log has some room of its own.
  let [written, refusal] = [-1, undefined];
  for (; !refusal; written++) {
    const reply = await execute(
      `INSERT INTO cards (front_text, back_text) VALUES ('${written}', '${'b'.repeat(50_000)}')`,
    );
    if (reply.status !== 200) refusal = reply;
  }
  expect([refusal.status, refusal.text]).toEqual([503, expect.stringMatching(/disk is full/)]);
  expect([(await search('girafas')).length, await count('cards')]).toEqual([1, written]);

  await until(() => worker.output.stderr.includes('"msg":"a job'));

  for (const each of [api, worker]) disk.free(each);
  expect(await settled(id)).toMatchObject({ status: 'ready', pages: 2000 });
  expect((await importFile('b.txt', 'As zebras correm.')).status).toBe('ready');
  await installation.expectHealthy();
});
