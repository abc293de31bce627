import { expect, test } from 'vitest';
import { finishDeletions } from '../../src/care/deletion.js';
import { examine } from '../../src/care/doctor.js';
import { HOUSEKEEPING } from '../../src/care/services.js';
import { listTables, untyped } from '../../src/care/tables.js';
import { HOUR } from '../../src/platform/clock.js';
import { withLease } from '../../src/platform/leases.js';
import { startApp } from '../support/app.js';
import { oauthClient } from '../support/oauth.js';
import { lembra } from '../support/processes.js';
import { signIn, visitor } from '../support/session.js';
import { newStudent, portrait } from './student.js';

const app = await startApp();
const { services } = app;

/** The tables and files in which any of the account's ids or its address is written. */
async function tracesOf({ id, email, memoryId, cardIds }) {
  const mention = new RegExp([id, email, memoryId, ...cardIds].join('|'));
  const traces = [];
  await services.audit.flush();
  for (const { name } of await listTables(services.db)) {
    if (mention.test(JSON.stringify(await untyped(services.db).selectFrom(name).selectAll().execute())))
      traces.push(name);
  }
  for await (const { key } of services.files.list(`${id}/`)) traces.push(key);
  return traces;
}

test("deleting an account removes all of it, stops its credentials, and leaves others' alone", async () => {
  const stays = await newStudent(app);
  const [before, chunks] = [await portrait(app, stays), await services.engine.size()];
  const leaver = await newStudent(app);
  const { access_token } = await (await oauthClient(app)).connect(leaver);
  const page = visitor(app, await signIn(app, leaver), { origin: app.url });
  const statuses = async () =>
    [
      ...(await Promise.all(
        [leaver.token, leaver.key, access_token].map((secret) => app.tool(secret, 'listar_memorias')),
      )),
      await page('GET /api/v1/account'),
    ].map(({ status }) => status);
  expect((await leaver.api('POST /account/delete', { email: leaver.email })).status).toBe(403);
  expect((await page('POST /api/v1/account/delete', { email: stays.email })).status).toBe(400);
  expect(await statuses()).toEqual([200, 200, 200, 200]);

  expect((await page('POST /api/v1/account/delete', { email: ` ${leaver.email.toUpperCase()}` })).status).toBe(200);
  expect(await statuses()).toEqual([401, 401, 401, 401]);
  expect([await tracesOf(leaver), await services.engine.size()]).toEqual([['installation'], chunks]);
  expect(await portrait(app, stays)).toEqual(before);
  expect((await examine(services)).problems).toEqual([]);
  app.clock.advance(2 * HOUR);
  await finishDeletions(services);
  expect(await tracesOf(leaver)).toEqual([]);
  app.clock.advance(-2 * HOUR);
});

test('the command asks to be sure, and leaves the files to a later sweep while a backup runs', async () => {
  const leaver = await newStudent(app);
  expect((await lembra(app.env, 'user', 'delete', leaver.email)).code).toBe(2);
  await withLease(services, HOUSEKEEPING, async () => {
    expect((await lembra(app.env, 'user', 'delete', leaver.email, '--yes')).lines).toMatchObject([{ finished: false }]);
    expect((await examine(services)).problems).toEqual([expect.stringMatching(/deletion .* is not finished/)]);
  });
  await finishDeletions(services);
  expect(await tracesOf(leaver)).toEqual(['installation']);
});
