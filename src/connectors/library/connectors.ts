import { plainFailure } from '../gate.js';
import type { Connector, ToolResult } from '../operation.js';
import { listarItens, listarMemorias } from './lists.js';
import { abrirContexto, buscarMemorias, verificarCitacao } from './reading.js';
import { researchFetch, researchSearch } from './research.js';

const asText = (body: unknown): ToolResult['content'] => [{ type: 'text', text: JSON.stringify(body) }];

const tools: NonNullable<Connector['tools']> = {
  success: (output) => ({ content: asText(output), structuredContent: output as Record<string, unknown> }),
  failure: (error) =>
    error.code.startsWith('scope_') ? { content: asText(plainFailure(error)), isError: true } : undefined,
};

/** The four read-only calls, as Fixa has them. */
export const memoriesConnector: Connector = {
  prefix: '/api/public/mcp',
  operations: [listarMemorias, buscarMemorias, abrirContexto, listarItens],
  allowance: 'library',
  resource: '/api/public/mcp',
  restFailure: (_, error) => plainFailure(error),
  tools,
};

export const studyConnector: Connector = {
  ...memoriesConnector,
  prefix: '/api/library',
  operations: [verificarCitacao],
  resource: '/mcp',
};

export const researchConnector: Connector = {
  ...memoriesConnector,
  operations: [researchSearch, researchFetch],
  tools: { ...tools, outputSchema: ({ output }) => output },
};
