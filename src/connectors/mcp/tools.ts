import { type Caller, may } from '../../access/caller.js';
import { inputSchema, jsonSchema } from '../json-schema.js';
import type { Connector, Operation } from '../operation.js';
import type { Endpoint } from '../table.js';

function describe({ tools }: Connector, operation: Operation) {
  const { name, description, tool, permission, input } = operation;
  const output = tools?.outputSchema?.(operation);
  const readOnlyHint = permission.endsWith(':read');
  const usual = readOnlyHint && { destructiveHint: false, idempotentHint: true };
  return {
    name,
    title: tool?.title,
    description,
    inputSchema: inputSchema(input) as { type: 'object' },
    outputSchema: output && (jsonSchema(output, 'output') as { type: 'object' }),
    annotations: { readOnlyHint, ...usual, openWorldHint: false, ...tool?.hints },
    _meta: tool?.meta,
  };
}

const catalogue = ({ connectors }: Endpoint) =>
  connectors.flatMap((connector) =>
    connector.operations
      .filter(({ tool }) => tool)
      .map((operation) => ({ connector, operation, listing: describe(connector, operation) })),
  );

const catalogues = new Map<Endpoint, ReturnType<typeof catalogue>>();

function toolsOf(endpoint: Endpoint) {
  const tools = catalogues.get(endpoint) ?? catalogue(endpoint);
  catalogues.set(endpoint, tools);
  return tools;
}

export const findTool = (endpoint: Endpoint, name: unknown) =>
  toolsOf(endpoint).find(({ operation }) => operation.name === name);

export const listTools = (endpoint: Endpoint, caller: Caller) =>
  toolsOf(endpoint)
    .filter(({ operation }) => !endpoint.tailored || may(caller, operation.permission))
    .map(({ listing }) => listing);

const PROTOCOL_METHODS = [
  'initialize',
  'ping',
  'server/discover',
  'tools/list',
  'tools/call',
  'prompts/list',
  'prompts/get',
];

/** How the gate counts a message and what the audit calls it: by a name of ours, never by what the caller sent. */
export function accountFor(endpoint: Endpoint, method: unknown, toolName: unknown) {
  const tool = method === 'tools/call' ? findTool(endpoint, toolName) : undefined;
  if (tool) return { tool: tool.operation.name, allowance: tool.connector.allowance };
  return { tool: PROTOCOL_METHODS.find((known) => known === method) ?? null, allowance: 'other' as const };
}
