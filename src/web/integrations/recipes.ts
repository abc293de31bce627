import type { Output } from '../api/client';
import { t } from './messages';

type Setup = Output<'GET /setup'>;

interface Recipe {
  name: string;
  /** Why this assistant cannot be connected in the usual way. */
  caveat?: string;
  steps: { label: string; text: string }[];
}

const PRIVATE_HOST = /^[^.]*$|\.(localhost|local|lan|internal|home\.arpa)$|^[\d.]+$/;

/** Claude and ChatGPT call from their makers' servers, and only over https. */
function isPublic(publicUrl: string) {
  const { protocol, hostname } = new URL(publicUrl);
  return protocol === 'https:' && !PRIVATE_HOST.test(hostname);
}

const json = (settings: object) => JSON.stringify(settings, null, 2);

/** Each assistant's settings: with the secret if there is one, else for signing in by OAuth. */
export function recipes({ publicUrl, stdio }: Setup, secret?: string): Recipe[] {
  const url = `${publicUrl}/mcp`;
  const headers = secret ? { Authorization: `Bearer ${secret}` } : undefined;
  const header = secret ? ` --header "Authorization: Bearer ${secret}"` : '';
  const reachable = isPublic(publicUrl);
  const outOfReach = (name: string) => t.outOfReach(name, new URL(publicUrl).host);

  function claude(): Omit<Recipe, 'name'> {
    if (secret && stdio) {
      const lembra = { ...stdio, env: { ...stdio.env, LEMBRA_TOKEN: secret } };
      return { steps: [{ label: t.claudeDesktop, text: json({ mcpServers: { lembra } }) }] };
    }
    if (reachable) return { caveat: secret && t.takesNoSecret('Claude'), steps: [{ label: t.claudeWeb, text: url }] };
    return { caveat: `${outOfReach('Claude')} ${stdio ? t.useDesktop : ''}`, steps: [] };
  }
  const chatGpt = [
    { label: t.chatGpt, text: url },
    { label: t.deepResearch, text: `${url}/research` },
  ];
  return [
    { name: 'Claude', ...claude() },
    {
      name: 'Claude Code',
      steps: [
        {
          label: secret ? t.inTerminal : t.inTerminalThenSignIn,
          text: `claude mcp add --transport http --scope user lembra ${url}${header}`,
        },
      ],
    },
    {
      name: 'ChatGPT',
      caveat: reachable ? secret && t.takesNoSecret('ChatGPT') : outOfReach('ChatGPT'),
      steps: reachable ? chatGpt : [],
    },
    {
      name: 'Cursor',
      steps: [{ label: t.inFile('~/.cursor/mcp.json'), text: json({ mcpServers: { lembra: { url, headers } } }) }],
    },
    {
      name: 'VS Code',
      steps: [{ label: t.vsCode, text: json({ servers: { lembra: { type: 'http', url, headers } } }) }],
    },
    {
      name: t.others,
      steps: [
        { label: t.anyClient, text: url },
        { label: t.libraryOnly, text: `${publicUrl}/api/public/mcp` },
      ],
    },
  ];
}
