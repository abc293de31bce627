import { MINUTE } from '../platform/clock.js';
import { asLembraError } from '../platform/errors.js';
import { checkIndex, reindex } from '../search/maintenance.js';
import { checkCards } from './checks/cards.js';
import { checkFiles } from './checks/files.js';
import type { Check, Problem } from './checks/problem.js';
import { checkMemories, checkStorage } from './checks/records.js';
import { finishDeletions, unfinishedDeletions } from './deletion.js';
import { failingParts } from './readiness.js';
import type { CareServices } from './services.js';

const checkSearch: Check = async function* (services) {
  // One rebuild mends them all.
  const repair = () => reindex(services);
  for (const text of await checkIndex(services)) yield { text, repair };
};

const checkDeletions: Check = async function* (services) {
  for (const ownerId of await unfinishedDeletions(services)) {
    yield { text: `The deletion of account ${ownerId} is not finished.`, repair: () => finishDeletions(services) };
  }
};

const checkParts: Check = async function* (services) {
  for (const part of await failingParts(services, MINUTE)) yield { text: `This part does not answer: ${part}.` };
};

/** The parts come last, since asking whether the index is ready starts the rebuild of a lost one. */
const CHECKS = {
  storage: checkStorage,
  memories: checkMemories,
  files: checkFiles,
  cards: checkCards,
  index: checkSearch,
  deletions: checkDeletions,
  parts: checkParts,
};

async function findProblems(services: CareServices) {
  const problems: Problem[] = [];
  for (const [name, check] of Object.entries(CHECKS)) {
    try {
      for await (const problem of check(services)) problems.push(problem);
    } catch (err) {
      services.log.error({ err, check: name }, 'a check failed');
      problems.push({ text: `The check of the ${name} could not be made. ${asLembraError(err).message}` });
    }
  }
  return problems;
}

const texts = (problems: Problem[]) => problems.map(({ text }) => text);

/** With `repair`, `problems` is what a second look finds after the repairs. */
export async function examine(services: CareServices, { repair = false } = {}) {
  const found = await findProblems(services);
  const repairs = new Set(repair ? found.flatMap((problem) => problem.repair ?? []) : []);
  for (const mend of repairs) await mend().catch((err) => services.log.error({ err }, 'a repair failed'));
  const problems = texts(repairs.size ? await findProblems(services) : found);
  const left = new Set(problems);
  return { ok: !problems.length, problems, repaired: texts(found).filter((text) => !left.has(text)) };
}
