import type { SchedulerSettings } from '../../schedule.js';

/* An empty collection of schema 11, the one that every version of Anki imports. */

const columns = (numbers: string, texts = '') => [
  ...numbers.split(' ').map((name) => `${name} integer not null`),
  ...texts
    .split(' ')
    .filter(Boolean)
    .map((name) => `${name} text not null`),
];
const ID = 'id integer primary key';

export const TABLES = `
  create table col (${ID}, ${columns('crt mod scm ver dty usn ls', 'conf models decks dconf tags')});
  create table notes (${ID}, guid text not null, ${columns('mid mod usn', 'tags flds')}, ${columns('sfld csum flags', 'data')});
  create table cards (${ID}, ${columns('nid did ord mod usn type queue due ivl factor reps lapses left odue odid flags', 'data')});
  create table revlog (${ID}, ${columns('cid usn ease ivl lastIvl factor time type')});
  create table graves (${columns('usn oid type')});
  create index ix_notes_usn on notes (usn);
  create index ix_notes_csum on notes (csum);
  create index ix_cards_usn on cards (usn);
  create index ix_cards_nid on cards (nid);
  create index ix_cards_sched on cards (did, queue, due);
  create index ix_revlog_usn on revlog (usn);
  create index ix_revlog_cid on revlog (cid);`;

/** The same in every export, so that Anki makes the note type once. */
export const NOTE_TYPE_ID = 1_767_225_600_484;
export const USUAL_EASE = 2500;

const unsynced = { mod: 0, usn: 0 };

export const NOTE_TYPE = {
  ...unsynced,
  id: NOTE_TYPE_ID,
  name: 'Lembra',
  type: 0,
  sortf: 0,
  did: 1,
  flds: ['Front', 'Back'].map((name, ord) => ({
    name,
    ord,
    sticky: false,
    rtl: false,
    font: 'Arial',
    size: 20,
    media: [],
  })),
  tmpls: [
    {
      name: 'Card 1',
      ord: 0,
      qfmt: '{{Front}}',
      afmt: '{{FrontSide}}\n\n<hr id=answer>\n\n{{Back}}',
      bqfmt: '',
      bafmt: '',
      did: null,
    },
  ],
  css: '.card { font-family: sans-serif; font-size: 20px; }',
  latexPre: '',
  latexPost: '',
  req: [[0, 'any', [0]]],
  tags: [],
  vers: [],
};

export const deckRecord = (id: number, name: string) => ({
  ...unsynced,
  id,
  name,
  desc: '',
  dyn: 0,
  conf: 1,
  collapsed: false,
  ...Object.fromEntries(['lrnToday', 'revToday', 'newToday', 'timeToday'].map((counter) => [counter, [0, 0]])),
});

export const deckOptions = (settings: SchedulerSettings) => ({
  ...unsynced,
  id: 1,
  name: 'Default',
  maxTaken: 60,
  autoplay: true,
  replayq: true,
  timer: 0,
  new: {
    delays: settings.learningStepsMinutes,
    ints: [1, 4, 7],
    initialFactor: USUAL_EASE,
    order: 1,
    perDay: 20,
    bury: false,
  },
  rev: { ease4: 1.3, ivlFct: 1, maxIvl: settings.maximumIntervalDays, perDay: 200, bury: false },
  lapse: { delays: settings.relearningStepsMinutes, leechAction: 1, leechFails: 8, minInt: 1, mult: 0 },
});
