import type { ErrorCode } from '../../platform/errors.js';
import { language } from '../language/language';

type Code = ErrorCode | 'offline';

export class ApiError extends Error {
  constructor(
    readonly code: Code,
    message = '',
    readonly status = 0,
    readonly details?: Record<string, unknown>,
  ) {
    super(message);
  }
}

type Texts = [en: string, pt: string];
const SIGNED_OUT: Texts = ['Your session has ended. Sign in again.', 'Sua sessão terminou. Entre de novo.'];
const FORBIDDEN: Texts = ['You may not do this.', 'Você não tem permissão para isso.'];
const OUTDATED: Texts = ['This page is out of date. Reload it.', 'Esta página está desatualizada. Recarregue-a.'];
const REVIEWED: Texts = ['This card has changed or was reviewed elsewhere.', 'Este cartão mudou ou já foi revisado.'];
const NO_WORKSPACE: Texts = ['Choose a workspace that exists.', 'Escolha um espaço de trabalho que exista.'];

const TEXTS: Record<Code, Texts> = {
  offline: ['Lembra cannot be reached. Check your connection.', 'O Lembra não responde. Verifique sua conexão.'],
  missing_token: SIGNED_OUT,
  malformed_token: SIGNED_OUT,
  invalid_token: SIGNED_OUT,
  token_revoked: SIGNED_OUT,
  token_expired: SIGNED_OUT,
  rate_limited: ['Too many attempts. Wait a minute.', 'Tentativas demais. Espere um minuto.'],
  scope_memory: FORBIDDEN,
  scope_data_type: FORBIDDEN,
  forbidden: FORBIDDEN,
  invalid_argument: ['Something you entered is not valid.', 'Algo que você informou não é válido.'],
  not_found: ['This no longer exists, or it is in the bin.', 'Isto não existe mais, ou está na lixeira.'],
  conflict: ['This clashes with something that already exists.', 'Isto conflita com algo que já existe.'],
  too_large: ['This is too large.', 'Isto é grande demais.'],
  unknown_tool: OUTDATED,
  unsupported_method: OUTDATED,
  unavailable: ['Lembra is unavailable. Try again shortly.', 'O Lembra está indisponível. Tente de novo em breve.'],
  server_error: ['Something went wrong. Try again.', 'Algo deu errado. Tente de novo.'],
  password_required: ['This PDF is locked. Enter its password.', 'Este PDF está protegido. Informe a senha.'],
  password_wrong: ['That password does not open this PDF.', 'Essa senha não abre este PDF.'],
  empty_source: ['No text was found in it.', 'Nenhum texto foi encontrado.'],
  damaged_file: ['The file is damaged or incomplete.', 'O arquivo está danificado ou incompleto.'],
  unknown_format: [
    'Lembra does not read this kind of file.',
    'O Lembra não lê este tipo de arquivo. Salve-o como PDF, DOCX ou PPTX. Um baralho do Anki entra por Cartões.',
  ],
  resource_limit: ['It takes too much time or memory to read.', 'A leitura exige tempo ou memória demais.'],
  blocked_address: [
    'The link leads to a private address, which Lembra does not fetch.',
    'O link leva a um endereço privado, que o Lembra não acessa.',
  ],
  blocked_by_site: [
    'The site refused Lembra. Save the page in your browser and send the file.',
    'O site recusou o Lembra. Salve a página no navegador e envie o arquivo.',
  ],
  page_missing: ['There is no page at this link.', 'Não há página neste link.'],
  fetch_failed: ['The site did not answer.', 'O site não respondeu.'],
  no_captions: [
    'This video has no captions. Send a caption file (.srt or .vtt).',
    'Este vídeo não tem legendas. Envie um arquivo de legendas (.srt ou .vtt).',
  ],
  video_blocked: [
    'YouTube withheld the captions. Send a caption file (.srt or .vtt).',
    'O YouTube não liberou as legendas. Envie um arquivo de legendas (.srt ou .vtt).',
  ],
  invalid_sql: ['The query is not valid.', 'A consulta não é válida.'],
  result_too_large: ['There are too many results. Narrow the search.', 'Há resultados demais. Restrinja a busca.'],
  time_limit: ['This took too long. Try a smaller part.', 'Isto demorou demais. Tente uma parte menor.'],
  review_input: ['That review is not valid.', 'Essa revisão não é válida.'],
  review_conflict: REVIEWED,
  review_card_mismatch: REVIEWED,
  review_stale: REVIEWED,
  workspace_required: NO_WORKSPACE,
  workspace_not_found: NO_WORKSPACE,
  workspace_id_invalid: NO_WORKSPACE,
  commit_unknown: [
    'The change may not have been saved. Reload to check.',
    'A alteração pode não ter sido salva. Recarregue para conferir.',
  ],
};

/** Codes with many causes, where only the server's own message, in English, names the one at hand. */
const BROAD: Code[] = ['invalid_argument', 'conflict', 'too_large', 'forbidden', 'unavailable', 'invalid_sql'];

/** Codes whose own text is enough, though the server's message says more. */
const DETAILED: Code[] = ['unknown_format', 'damaged_file', 'empty_source', 'resource_limit', 'fetch_failed'];

/** A failed call, or the `error` of a memory, in the person's language. */
export function explain(error: unknown): string {
  const { code, message } = (error ?? {}) as { code?: Code; message?: string };
  const [en, pt] = (code && TEXTS[code]) || TEXTS.server_error;
  const among = (codes: Code[]) => code && message && codes.includes(code);
  if (language === 'en') return among([...BROAD, ...DETAILED]) ? String(message) : en;
  return among(BROAD) ? `${pt} (${message})` : pt;
}
