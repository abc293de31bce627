import { addWholeCards } from '../../../src/cards/bulk.js';
import { newCard } from '../../../src/cards/card.js';
import { learnerDay } from '../../../src/cards/day.js';
import { recallAt, transition } from '../../../src/cards/scheduler.js';
import { openWorkspace, schedulerSettings } from '../../../src/cards/workspaces.js';
import { seeded } from '../../bench/corpus.mjs';
import { signIn, visitor } from '../../support/session.js';

export const DAY = 86_400_000;

/** A new user with these cards, oldest first, each studied for its `days`. `call('GET /cards')` is a route of their workspace. */
export async function newStudent(app, browser, cards: any[] = []) {
  const user = await app.newUser();
  const cookies = await signIn(app, user);
  const workspace = await openWorkspace(app.services.db, user.owner);
  const now = app.clock();
  const whole = cards.map((card, at) => ({ ...newCard(card, now - cards.length + at), events: [] as any[] }));
  const random = seeded(1);
  for (const [at, { days = 0 }] of cards.entries()) study(whole[at], days);
  await addWholeCards(app.services, workspace, whole);

  /** Reviews a card when due, from some days ago until yesterday, forgetting faster than FSRS expects. */
  function study(card, days) {
    const settings = schedulerSettings(workspace);
    for (let at = now - days * DAY; at < now - DAY; at = card.schedule.dueAt) {
      const { state } = card.schedule;
      const rating = state !== 'review' || random() < recallAt(card.schedule, at, settings) ** 2 ? 'Good' : 'Again';
      card.events.push({ rating, reviewedAt: at, day: learnerDay(at, 'UTC'), state, imported: false });
      card.schedule = transition(card.schedule, { rating, at, timeZone: 'UTC' }, settings);
    }
  }
  const call = async (route, json?) =>
    (await visitor(app, cookies)(route.replace(' ', ` /api/v1/workspaces/${workspace.id}`), json)).body;
  return {
    ...user,
    call,
    open: (path, options = {}) => browser.open(path, { cookies, timezoneId: 'UTC', ...options }),
    /** As an assistant would. Gives the rows. */
    async sql(sql) {
      const { text, body } = await app.tool(user.key, /^select/i.test(sql) ? 'sql_query' : 'sql_execute', { sql });
      if (body.result.isError) throw new Error(text);
      return body.result.structuredContent.data.rows;
    },
  };
}

export const numbered = (count, more = (_at: number) => ({})) =>
  Array.from({ length: count }, (_, at) => ({
    frontText: `Question ${at + 1}`,
    backText: `Answer ${at + 1}`,
    ...more(at),
  }));
