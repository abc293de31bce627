import { randomUUID } from 'node:crypto';
import { afterAll, expect, test } from 'vitest';
import { newInstallation, withFault } from './installation.js';

const installation = await newInstallation();
const api = await installation.api();
afterAll(() => installation.remove());

/** Makes a call to an API that dies in it, and so never answers. */
async function killedIn(fault, call) {
  const doomed = await installation.api(withFault(fault));
  await expect(call(doomed)).rejects.toThrow('fetch failed');
  await doomed.ended;
}

test.for([
  ['between the event and the end of its transaction', { beforeSql: 'update "workspaces" set "event_count"' }, 0],
  ['between the commit and the reply', { beforeReply: 'reviews/submit' }, 1],
])('a review cut off %s counts once when it is sent again', async ([, fault, landed]) => {
  const user = await installation.newUser();
  const { execute, count } = user.at(api);
  const { body } = await execute("INSERT INTO cards (front_text, back_text) VALUES ('a', 'b')");
  const review = { cardId: body.data.rows[0].card_id, reviewId: randomUUID(), rating: 'Good', reviewedTimeZone: 'UTC' };
  const submit = (to) => user.at(to).agent('reviews/submit', review);
  const state = async () => [await count('review_events'), await count('cards WHERE reps = 1')];
  await killedIn(fault, submit);
  expect(await state()).toEqual([landed, landed]);
  expect((await submit(api)).status).toBe(landed ? 409 : 200);
  expect(await state()).toEqual([1, 1]);
  await installation.expectHealthy();
});

test('a SQL batch cut off half way leaves nothing, and what was acknowledged stays', async () => {
  const user = await installation.newUser();
  const insert = (front) => `INSERT INTO cards (front_text, back_text, tags) VALUES ('${front}', 'b', ('${front}'))`;
  await killedIn({ beforeSql: 'update "workspaces" set "card_count"', nth: 3 }, async (doomed) => {
    expect((await user.at(doomed).execute(insert('kept'))).status).toBe(200);
    await user.at(doomed).execute(`${insert('first')}; DELETE FROM cards WHERE front_text = 'kept'; ${insert('last')}`);
  });
  const { count } = user.at(api);
  expect([await count('cards'), await count("cards WHERE front_text = 'kept'")]).toEqual([1, 1]);
  await installation.expectHealthy();
});

test('an import that was accepted just before the API died is finished unasked', async () => {
  const user = await installation.newUser();
  await killedIn({ beforeReply: 'imports/file' }, (doomed) => user.at(doomed).send('a.txt', 'As baleias cantam.'));
  await installation.worker();
  await installation.expectHealthy();
  expect(await user.at(api).search('baleias')).toHaveLength(1);
});
