import { setTimeout as sleep } from 'node:timers/promises';
import { default_w } from 'ts-fsrs';
import { expect, test } from 'vitest';
import { openWorkspace, schedulerSettings } from '../../../src/cards/workspaces.js';
import { startApp } from '../../support/app.js';
import { SETTINGS } from '../files/reading.js';
import { newStudent } from '../files/student.js';
import { studiedDeck } from './learner.js';

const app = await startApp();

/** Whose memories start weaker, and grow more slowly, than the default weights expect. */
const FORGETFUL = {
  ...SETTINGS,
  weights: default_w.map((weight, at) => (at < 4 ? weight / 4 : at === 8 ? 1 : weight)),
};

async function learner(size) {
  const student = await newStudent(app);
  await student.add(studiedDeck({ size, days: 120, today: 20_000, memory: FORGETFUL }));
  async function fit() {
    let { body, status } = await student.call('POST /fit', {});
    expect(status).toBe(202);
    for (; body.running; await sleep(30)) ({ body } = await student.call('GET /fit'));
    return body;
  }
  const weights = async () => schedulerSettings(await openWorkspace(app.services.db, student.owner)).weights;
  return { ...student, fit, weights };
}

test('weights are kept when they predict later reviews better, and only then', async () => {
  const student = await learner(400);
  const { fitted, report } = await student.fit();
  expect([fitted, report.outcome]).toEqual([true, 'kept']);
  expect(report.comparison.heldBack).toBe(Math.round(report.reviews / 5));
  expect(report.comparison.improvement).toBeGreaterThan(0.03);
  const weights = await student.weights();
  expect(weights[2]).toBeLessThan(default_w[2]);

  expect(await student.fit()).toMatchObject({ fitted: true, report: { outcome: 'not_better' } });
  expect(await student.weights()).toEqual(weights);

  expect((await student.call('DELETE /fit')).body).toEqual({ running: false, fitted: false, report: null });
  expect(await student.weights()).toBeNull();
});

test('too little history is said to be so, with how much is needed', async () => {
  const { fitted, report } = await (await learner(5)).fit();
  expect([fitted, report.outcome, report.comparison]).toEqual([false, 'too_little_history', null]);
  expect(report.message).toContain(`needs 400 reviews`);
});

test('a fit that is called off changes nothing', async () => {
  const student = await learner(150);
  await Promise.all([student.call('POST /fit', {}), student.call('POST /fit', {})]);
  await student.call('DELETE /fit');
  // The lane runs one job at a time, so the first has ended when this one has.
  await (await learner(5)).fit();
  expect((await student.call('GET /fit')).body).toEqual({ running: false, fitted: false, report: null });
});
