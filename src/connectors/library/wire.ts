import { z } from 'zod';
import { DATA_TYPES, type DataType } from '../../access/scope.js';
import type { Citation } from '../../library/citation.js';
import type { Item } from '../../library/items.js';
import type { SourceKind } from '../../platform/database/tables/library.js';
import { LembraError } from '../../platform/errors.js';
import { fold } from '../../platform/fold.js';
import { clip } from '../../platform/text.js';

const EXCERPT = 600;

export const TIPO = { content: 'conteudo', note: 'nota', idea: 'ideia', doubt: 'duvida', action: 'acao' } as const;

export const FONTE = {
  pdf: 'pdf',
  video: 'video',
  web: 'web',
  slides: 'slides',
  document: 'documento',
  text: 'texto',
} as const satisfies Record<SourceKind, string>;

/** A type by its Portuguese or English name, in any case, with or without accents, singular or plural. */
export function readType(typed: string): DataType {
  const singular = fold(typed).trim().replace(/oes$/, 'ao').replace(/s$/, '');
  const type = DATA_TYPES.find((each) => singular === each || singular === TIPO[each]);
  if (type) return type;
  throw new LembraError('invalid_argument', `The type must be one of: ${Object.values(TIPO).join(', ')}.`);
}

export const tipo = z.enum(TIPO);

export const citacao = z.object({
  rotulo: z.string(),
  pagina: z.int().nullable(),
  pagina_impressa: z.string().optional(),
  segundos: z.number().optional(),
  url: z.string().optional(),
  link: z.string(),
});

export const toCitacao = ({ label, page, printedPage, seconds, url, link }: Citation): z.output<typeof citacao> => ({
  rotulo: label,
  pagina: page,
  pagina_impressa: printedPage,
  segundos: seconds,
  url,
  link,
});

export const item = z.object({
  item_id: z.string(),
  memoria_id: z.string(),
  titulo: z.string(),
  tipo,
  texto: z.string(),
  destaque: z.string().optional(),
  criado_em: z.string(),
  citacao,
  concluida: z.boolean().optional(),
});

export const toItem = (given: Item): z.output<typeof item> => ({
  item_id: given.id,
  memoria_id: given.memoryId,
  titulo: given.title,
  tipo: TIPO[given.type],
  texto: clip(given.text, EXCERPT),
  destaque: given.highlight && clip(given.highlight, EXCERPT),
  criado_em: given.createdAt,
  citacao: toCitacao(given.citation),
  concluida: given.type === 'action' || given.done ? given.done : undefined,
});
