import { z } from 'zod';
import { forecastExam, setExam } from '../../cards/tuning/exams.js';
import { FIT_OUTCOMES, fitState, resetFit, startFit } from '../../cards/tuning/fit.js';
import { inWorkspace, timeZone, uuid } from '../cards/arguments.js';
import { permission, within } from '../cards/owner/shapes.js';
import { operation } from '../operation.js';

const fit = z.object({
  running: z.boolean(),
  fitted: z.boolean().describe('Has FSRS weights of its own'),
  report: z
    .object({
      at: z.string(),
      outcome: z.enum(FIT_OUTCOMES),
      message: z.string(),
      reviews: z.int().describe('Those that tested memory: a day or more after the one before'),
      reviewsNeeded: z.int(),
      comparison: z
        .object({
          heldBack: z.int().describe('The latest reviews, which the fit did not see'),
          lossBefore: z.number().describe('Log loss on them with the weights that were in use'),
          lossAfter: z.number(),
          improvement: z.number().describe('The share by which the loss fell'),
        })
        .nullable(),
    })
    .nullable()
    .describe('Of the latest fit that ended'),
});

const both = (value: z.ZodNumber) => z.object({ withoutPlan: value, withPlan: value });

const exam = z.object({
  exam: z
    .object({
      date: z.iso.date(),
      daysLeft: z.int(),
      desiredRetention: z.number(),
      cards: z.int().describe('Those that have been studied, and are not suspended. The figures are about them'),
      newCards: z.int(),
      recall: both(z.number()).extend({ withoutReviews: z.number() }).describe('The mean expected on the day'),
      belowTarget: both(z.int()).describe('Cards expected to be under the desired retention on the day'),
      extraReviews: z.int(),
      extraReviewsPerDay: z.number(),
      days: z.array(both(z.int()).extend({ date: z.iso.date() })).describe('Reviews on each day until then'),
    })
    .nullable()
    .describe('Null if there is no date, or it has passed'),
});

/** Fitting the scheduler, and exam dates. */
export const tuningOperations = [
  operation({
    name: 'start_fit',
    route: 'POST /workspaces/:workspaceId/fit',
    status: 202,
    description: "Starts to fit FSRS to the workspace's history. The weights are kept only if they predict it better.",
    permission,
    input: within({}),
    output: fit,
    run: inWorkspace(async (opened) => {
      await startFit(opened, opened.workspace);
      return fitState(opened.db, opened.workspace);
    }),
  }),
  operation({
    name: 'get_fit',
    route: 'GET /workspaces/:workspaceId/fit',
    description: 'Tells whether a fit is running, and how the last one went.',
    permission,
    input: within({}),
    output: fit,
    run: inWorkspace(({ db, workspace }) => fitState(db, workspace)),
  }),
  operation({
    name: 'reset_fit',
    route: 'DELETE /workspaces/:workspaceId/fit',
    description: "Stops any fit, and goes back to FSRS's default weights.",
    permission,
    input: within({}),
    output: fit,
    run: inWorkspace(async (opened) => {
      await resetFit(opened, opened.workspace);
      return fitState(opened.db, opened.workspace);
    }),
  }),
  operation({
    name: 'set_exam',
    route: 'PUT /workspaces/:workspaceId/decks/:deckId/exam',
    description: "Sets, moves or clears a deck's exam date, and brings its reviews forward or puts them back.",
    permission,
    input: within({ deckId: uuid, date: z.iso.date().nullable(), timeZone }),
    output: exam,
    run: inWorkspace(async (opened, { date, ...asked }) => {
      await setExam(opened, opened.workspace, { ...asked, date });
      return { exam: await forecastExam(opened, opened.workspace, asked) };
    }),
  }),
  operation({
    name: 'get_exam',
    route: 'GET /workspaces/:workspaceId/decks/:deckId/exam',
    description: "Forecasts recall and reviews for a deck's exam, or for another `date` without setting it.",
    permission,
    input: within({ deckId: uuid, date: z.iso.date().optional(), timeZone }),
    output: exam,
    run: inWorkspace(async (opened, asked) => ({ exam: await forecastExam(opened, opened.workspace, asked) })),
  }),
] as const;
