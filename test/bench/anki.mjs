// Importing and exporting an Anki deck. The baseline of the large deck is ten times the small one: linear time is 1.
import { ankiPackage, BASIC, CLOZE, CREATED, DAY } from '../cards/files/packages.js';
import { must, timed, withServer } from './measure.mjs';

const SMALL = 5000;

/** Every other note is a cloze, and half of the cards have eight reviews. */
function deck(size) {
  const notes = Array.from({ length: size }, (_, at) => {
    const log = [0, 0.01, 2, 7, 20, 21, 30, 60].map((day, turn) => ({
      at: CREATED + day * DAY + at,
      ease: turn === 4 ? 1 : 3,
      type: turn < 2 ? 0 : 1,
    }));
    return {
      type: at % 2 ? CLOZE : BASIC,
      fields: [
        at % 2 ? `Fact ${at} of the course is {{c1::answer ${at}}}, as the book says.` : `What is <b>fact ${at}</b>?`,
        `<div>It is answer ${at}.</div><div>See&nbsp;<i>chapter ${at % 40}</i></div>`,
      ],
      deck: `Course::Chapter ${at % 40}`,
      tags: `topic${at % 200}`,
      cards: [at % 4 < 2 ? { type: 2, queue: 2, due: 120, ivl: 60, factor: 2500, reps: log.length, log } : {}],
    };
  });
  return ankiPackage(notes);
}

function measure(profile, size) {
  const file = deck(size);
  return withServer(profile, async ({ key, http, upload, probe }) => {
    const [{ workspaceId }] = (await must(http('/v1/agent/workspaces?limit=1', { token: key }))).body.data.workspaces;
    const path = `/workspaces/${workspaceId}`;
    async function step(work, request) {
      const before = await probe();
      const ms = await timed(request);
      const { cpuMs, blockedMs, peakMb } = await probe();
      return { work, seconds: ms / 1000, cpu: (cpuMs - before.cpuMs) / 1000, blockedMs, peakMb };
    }
    const importing = (expected) => async () => {
      const { body } = await must(upload(key, `POST ${path}/import`, 'deck.apkg', file));
      if (body.imported !== expected) throw new Error(`${body.imported} cards were imported, not ${expected}`);
    };
    return [
      await step('Import', importing(size)),
      await step('Import again', importing(0)),
      await step('Export', () => must(http(`/api/v1${path}/export?format=apkg`, { token: key }))),
    ];
  });
}

const rows = (size, steps, tenth = []) =>
  steps.flatMap(({ work, seconds, cpu, blockedMs, peakMb }, at) => {
    const name = `${work}, ${size.toLocaleString('en')} cards`;
    return [
      { work: name, ours: seconds, baseline: tenth[at] && tenth[at].seconds * 10, unit: 's' },
      { work: `${name}: the server's CPU`, ours: cpu, baseline: tenth[at] && tenth[at].cpu * 10, unit: 's' },
      ...(at
        ? []
        : [
            { work: `${name}: event loop's longest stall`, ours: blockedMs, unit: 'ms' },
            { work: `${name}: peak memory`, ours: peakMb, unit: 'MB' },
          ]),
    ];
  });

export async function anki({ profile, large }) {
  const small = await measure(profile, SMALL);
  return [...rows(SMALL, small), ...(large ? rows(SMALL * 10, await measure(profile, SMALL * 10), small) : [])];
}
