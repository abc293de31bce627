import { z } from 'zod';
import { OutgoingFile } from '../platform/files/transfer.js';
import { VERSION } from '../platform/package.js';
import { inputSchema, type JsonSchema, jsonSchema } from './json-schema.js';
import type { Connector, Operation } from './operation.js';
import { REST_CONNECTORS } from './table.js';

const BINARY = { type: 'string', format: 'binary' };

export const takesUpload = ({ input }: Operation) => input instanceof z.ZodObject && 'file' in input.shape;
export const readsQuery = (method: string) => method === 'GET' || method === 'DELETE';

function success({ restSuccess }: Connector, { output }: Operation) {
  if (output.safeParse(Object.create(OutgoingFile.prototype)).data instanceof OutgoingFile)
    return { '*/*': { schema: BINARY } };
  const sent = restSuccess ? z.looseObject({ ok: z.literal(true), data: output }) : output;
  return { 'application/json': { schema: jsonSchema(sent, 'output') } };
}

function describe(connector: Connector, operation: Operation, method: string, path: string) {
  const { properties = {}, required = [], ...rest } = inputSchema(operation.input);
  const inPath = (name: string) => path.includes(`{${name}}`);
  const isParameter = (name: string) => inPath(name) || readsQuery(method);
  const fields = Object.entries(properties as Record<string, JsonSchema>);
  const body = {
    ...rest,
    properties: Object.fromEntries(
      fields.filter(([name]) => !isParameter(name)).map(([name, schema]) => [name, name === 'file' ? BINARY : schema]),
    ),
    required: required.filter((name) => !isParameter(name)),
  };
  const content = { [takesUpload(operation) ? 'multipart/form-data' : 'application/json']: { schema: body } };
  return {
    operationId: operation.name,
    description: `${operation.description} Needs ${operation.permission}.`,
    tags: [connector.prefix],
    parameters: fields
      .filter(([name]) => isParameter(name))
      .map(([name, schema]) => ({
        name,
        in: inPath(name) ? 'path' : 'query',
        required: required.includes(name),
        schema,
      })),
    requestBody: Object.keys(body.properties).length ? { content } : undefined,
    responses: {
      [operation.status ?? 200]: { description: 'Done', content: success(connector, operation) },
      default: { description: 'A refusal, with its reason and a message that says how to mend the call' },
    },
  };
}

/** Every REST route that a credential can call. */
export function openApiDocument(publicUrl: string) {
  const paths: Record<string, Record<string, unknown>> = {};
  for (const connector of REST_CONNECTORS) {
    for (const operation of connector.operations) {
      const [method, route] = operation.route?.split(' ') ?? [];
      if (!method || !route || operation.permission === 'owner') continue;
      const path = connector.prefix + route.replace(/:(\w+)/g, '{$1}');
      paths[path] = { ...paths[path], [method.toLowerCase()]: describe(connector, operation, method, path) };
    }
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Lembra', version: VERSION, license: { name: 'MIT', identifier: 'MIT' } },
    servers: [{ url: publicUrl }],
    security: [{ bearer: [] }],
    components: { securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } } },
    paths,
  };
}
