import { cardsConnector } from './cards/envelope.js';
import { memoriesConnector, researchConnector, studyConnector } from './library/connectors.js';
import { INSTRUCTIONS } from './mcp/guidance.js';
import type { Connector } from './operation.js';
import { ownerConnector } from './owner/connector.js';

export const REST_CONNECTORS = [memoriesConnector, studyConnector, cardsConnector, ownerConnector];

export interface Endpoint {
  path: string;
  connectors: Connector[];
  instructions: string;
  /** Lists only the tools that the credential allows, and offers prompts. The others always list all of theirs. */
  tailored?: boolean;
}

export const STUDY_ENDPOINT: Endpoint = {
  path: '/mcp',
  connectors: [cardsConnector, memoriesConnector, studyConnector],
  instructions: INSTRUCTIONS.study,
  tailored: true,
};

export const MCP_ENDPOINTS: Endpoint[] = [
  STUDY_ENDPOINT,
  { path: '/api/public/mcp', connectors: [memoriesConnector], instructions: INSTRUCTIONS.library },
  { path: '/mcp/research', connectors: [researchConnector], instructions: INSTRUCTIONS.research },
];
