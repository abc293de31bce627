import type { Rights } from '../../access/grants.js';
import type { DataType, Scope } from '../../access/scope.js';
import { t } from './messages';

export const EVERYTHING: Scope = { only: null, types: Object.keys(t.types) as DataType[] };

/** Why these rights would give nothing, if so. */
export function lackOf({ library, cards, scope }: Rights) {
  if (library === 'none') return cards === 'none' ? t.lacksAccess : undefined;
  if (scope.only && !t.chosen(scope.only)) return t.lacksMemories;
  return scope.types.length ? undefined : t.lacksTypes;
}
