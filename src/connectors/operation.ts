import { z } from 'zod';
import { type Caller, may, type Permission } from '../access/caller.js';
import { LembraError } from '../platform/errors.js';
import type { Services } from './services.js';

export type Route = `${'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'} /${string}`;

/** One thing that Lembra does. Its MCP tool, its REST route and their documents are all derived from this. */
export interface Operation<
  Input extends z.ZodType = z.ZodType,
  Output extends z.ZodType = z.ZodType,
  Path extends Route = Route,
> {
  name: string;
  description: string;
  permission: Permission;
  /**
   * A strict object. Over REST it gathers the path's parameters, and the query, the JSON body or the form.
   * A `file: z.instanceof(ReceivedFile)` in it makes the route take a multipart upload.
   */
  input: Input;
  /** `z.instanceof(OutgoingFile)` makes the route a download. */
  output: Output;
  /** Under its connector's prefix. */
  route?: Path;
  /** The status of a success, if not 200. */
  status?: number;
  /** The largest upload, if not the usual limit. */
  mostBytes?: number;
  /** Makes it an MCP tool. `readOnlyHint` follows from the permission. */
  tool?: {
    title: string;
    hints?: { destructiveHint?: boolean; idempotentHint?: boolean };
    meta?: Record<string, unknown>;
  };
  run(services: Services, caller: Caller, input: z.output<Input>): Promise<z.output<Output>>;
  /** How many results the audit counts, if not one. */
  count?(output: z.output<Output>): number;
}

export const operation = <Input extends z.ZodType, Output extends z.ZodType, const Path extends Route = never>(
  definition: Operation<Input, Output, Path>,
) => definition;

/** `{ 'GET /path': { input, output } }` for a list of operations: what a typed client needs. */
export type Routes<List extends readonly Operation[]> = {
  [Each in List[number] as NonNullable<Each['route']>]: {
    input: z.input<Each['input']>;
    output: z.output<Each['output']>;
  };
};

export interface ToolResult {
  [field: string]: unknown;
  content: { type: 'text'; text: string }[];
  structuredContent?: Record<string, unknown>;
  isError?: boolean;
}

/** A family of operations, and how its results and refusals are spelt. */
export interface Connector {
  prefix: string;
  operations: readonly Operation[];
  /** Each credential has a count of its own for each of these. `library` has the set limit, the others ten times it. */
  allowance: 'library' | 'cards' | 'other';
  /** The MCP endpoint whose OAuth tokens the REST routes take too. */
  resource?: string;
  /** Whether a signed-in browser may call the REST routes. */
  sessions?: boolean;
  /** The body of a REST success, if not the output itself. */
  restSuccess?(services: Services, output: unknown, operation: Operation): unknown;
  restFailure(services: Services, error: LembraError, call: { requestId: string; operation?: Operation }): unknown;
  /** For a connector with tools. */
  tools?: {
    success(output: unknown): ToolResult;
    /** Nothing makes the refusal a JSON-RPC error. */
    failure(error: LembraError, operation: Operation): ToolResult | undefined;
    /** The schema of `structuredContent`, if the tools declare one. */
    outputSchema?(operation: Operation): z.ZodType;
  };
}

const MOST_NESTING = 20;

/** No database takes a NUL or half a character as text, and no argument is deeply nested. */
export function refuseUnstorable(value: unknown, depth = 0) {
  if (typeof value === 'string' && (value.includes('\0') || !value.isWellFormed())) {
    throw new LembraError(
      'invalid_argument',
      'An argument holds a NUL or half of a character. Send plain Unicode text.',
    );
  }
  if (typeof value !== 'object' || !value) return;
  if (depth > MOST_NESTING) throw new LembraError('invalid_argument', 'The arguments are nested too deeply.');
  for (const part of Object.values(value)) refuseUnstorable(part, depth + 1);
}

export function requirePermission(caller: Caller, { permission }: Operation) {
  if (may(caller, permission)) return;
  if (permission === 'library:read') {
    throw new LembraError('scope_data_type', 'This credential has no access to the library. Its owner can grant it.');
  }
  const needed = { 'library:write': 'edit the library', 'cards:read': 'read cards', 'cards:write': 'change cards' };
  const message =
    permission === 'owner' ? 'Only the signed-in owner can do this.' : `This credential may not ${needed[permission]}.`;
  throw new LembraError('forbidden', message);
}

function explain(issue: z.core.$ZodIssue, { input }: Operation) {
  const known = issue.code === 'unrecognized_keys' && !issue.path.length && input instanceof z.ZodObject;
  const advice = known ? ` (the arguments are: ${Object.keys(input.shape).join(', ') || 'none'})` : '';
  return `${issue.path.length ? `${issue.path.join('.')}: ` : ''}${issue.message.slice(0, 300)}${advice}`;
}

/**
 * Checks permission and arguments, then runs. Every face goes through here, the commands too.
 * Arguments that break the schema are `invalid_argument`, with zod's error as its `cause`.
 */
export async function perform<Each extends Operation>(
  services: Services,
  caller: Caller,
  operation: Each,
  given: unknown,
) {
  requirePermission(caller, operation);
  refuseUnstorable(given);
  const { data, error } = operation.input.safeParse(given);
  if (error) {
    const faults = error.issues.slice(0, 5).map((issue) => explain(issue, operation));
    throw new LembraError('invalid_argument', `${faults.join('; ')}.`, { cause: error });
  }
  return (await operation.run(services, caller, data)) as z.output<Each['output']>;
}
