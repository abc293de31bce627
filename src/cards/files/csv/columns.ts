import { fold } from '../../../platform/fold.js';

/** The names that a header may give each column, without accents, spaces or signs. An export has the first. */
const NAMES = {
  front:
    'front fronttext question questions term terms word prompt text frente pergunta perguntas questao termo termos palavra texto',
  back: 'back backtext answer answers definition definitions meaning translation backextra verso resposta respostas definicao definicoes significado traducao',
  tags: 'tags tag labels etiquetas etiqueta marcadores',
  deck: 'deck baralho',
  type: 'type cardtype',
  suspended: 'suspended suspenso',
  state: 'state',
  due: 'due',
  step: 'step',
  reps: 'reps',
  lapses: 'lapses',
  stability: 'stability',
  difficulty: 'difficulty',
  last_reviewed: 'lastreviewed',
  scheduled_days: 'scheduleddays',
  guid: 'guid',
  notetype: 'notetype',
};

export type Column = keyof typeof NAMES;
/** Where each column is in a row. */
export type Places = Partial<Record<Column, number>>;

export const SCHEDULE_COLUMNS = [
  'state',
  'due',
  'step',
  'reps',
  'lapses',
  'stability',
  'difficulty',
  'last_reviewed',
  'scheduled_days',
] as const;

const BY_NAME = new Map(
  Object.entries(NAMES).flatMap(([column, names]) => names.split(' ').map((name) => [name, column as Column])),
);

export function namedColumns(cells: string[]) {
  const places: Places = {};
  cells.forEach((cell, at) => {
    const column = BY_NAME.get(fold(cell.toLowerCase()).replace(/[^\p{L}\d]/gu, ''));
    if (column) places[column] ??= at;
  });
  return places;
}

/** The columns that a row names, if it is a header: one that names both sides of a card. */
export function readHeader(cells: string[]): Places | undefined {
  const places = namedColumns(cells);
  if (places.front === undefined || places.back === undefined) return undefined;
  // Alone, "state" or "difficulty" is the person's own column.
  if (SCHEDULE_COLUMNS.some((column) => places[column] === undefined))
    for (const column of SCHEDULE_COLUMNS) delete places[column];
  return places;
}
