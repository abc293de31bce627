import { z } from 'zod';
import { listItems } from '../../library/items.js';
import { listMemories, type Memory } from '../../library/memories.js';
import { iso } from '../../platform/clock.js';
import { LembraError } from '../../platform/errors.js';
import { operation } from '../operation.js';
import { id, numeric, optional, readFilters } from './arguments.js';
import { FONTE, item, toItem } from './wire.js';

const memoria = z.object({
  memoria_id: z.string(),
  titulo: z.string(),
  fonte: z.enum(FONTE),
  origem: z.string(),
  data: z.string(),
  paginas: z.int(),
  colecoes: z.array(z.string()),
});

export const toMemoria = (memory: Memory): z.output<typeof memoria> => ({
  memoria_id: memory.id,
  titulo: memory.title,
  fonte: FONTE[memory.source],
  origem: memory.origin,
  data: iso(memory.created_at),
  paginas: memory.page_count,
  colecoes: memory.collections.map(({ name }) => name),
});

const cursor = optional(id).describe('proximo_cursor of the previous call');

export const listarMemorias = operation({
  name: 'listar_memorias',
  route: 'GET /listar_memorias',
  tool: { title: 'List memories' },
  description: "Lists the person's imported sources (memories), newest first, 100 at a time.",
  permission: 'library:read',
  input: z.strictObject({
    query: optional(z.string().max(1000)).describe('Words of the title'),
    colecao: optional(id).describe('Collection name'),
    cursor,
  }),
  output: z.object({ memorias: z.array(memoria), total: z.int(), proximo_cursor: z.string().nullable() }),
  count: ({ memorias }) => memorias.length,
  async run(services, caller, { query, colecao, cursor }) {
    const { collectionId } = await readFilters(services, caller, { colecao });
    const found = await listMemories(services.db, caller, {
      view: 'readable',
      query,
      collectionId,
      cursor,
      limit: 100,
    });
    return { memorias: found.memories.map(toMemoria), total: found.total, proximo_cursor: found.nextCursor };
  },
});

export const listarItens = operation({
  name: 'listar_itens',
  route: 'GET /listar_itens',
  tool: { title: 'List notes, ideas, doubts and actions' },
  description: 'Lists what the person wrote on their memories, newest first.',
  permission: 'library:read',
  input: z.strictObject({
    memoria_id: optional(id),
    tipo: optional(id).describe('nota, ideia, duvida or acao'),
    limite: optional(numeric(z.int().min(1))).describe('Default 20, at most 50'),
    cursor,
  }),
  output: z.object({ itens: z.array(item), proximo_cursor: z.string().nullable() }),
  count: ({ itens }) => itens.length,
  async run(services, caller, { limite = 20, cursor, ...filters }) {
    const { memoryId, type } = await readFilters(services, caller, filters);
    if (type === 'content') {
      throw new LembraError(
        'invalid_argument',
        'Items are nota, ideia, duvida or acao. For conteudo, use abrir_contexto.',
      );
    }
    const found = await listItems(services, caller, { memoryId, type, cursor, limit: Math.min(limite, 50) });
    return { itens: found.items.map(toItem), proximo_cursor: found.nextCursor };
  },
});
