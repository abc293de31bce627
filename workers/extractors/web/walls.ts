import { LembraError } from '../../../src/platform/errors.js';
import { SAVE_IT } from '../refusals.js';
import { attribute, elements, type ParentNode } from './html.js';

/** A page with more text than this is about these things, and is not one of them. */
const LONGEST_WALL = 1200;
const LONGEST_NOTICE = 400;

/** Matches a title, or one of its parts around a site's name, that says just this. */
const titled = (phrases: string) => new RegExp(`(?:^|[|:·–—-] )(?:${phrases})[.!…]*(?:$| ?[|:·–—(-])`, 'i');

const CHALLENGE_TITLE = titled(
  "just a moment|um momento|attention required|access denied|acesso negado|(403 )?forbidden|security check|robot check|are you a (ro)?bot\\??|pardon our interruption|client challenge|making sure you're not a bot|access to this page has been denied|request rejected",
);
const CHALLENGE =
  /verify(ing)? (that )?you are (a )?human|checking (if the site connection|your browser)|enable javascript and cookies to continue|unusual traffic from your|(confirme|verifi\w+) (que|se) você (é humano|não é um robô)|complete the security check|Incapsula incident/i;
const LOGIN_TITLE = titled('(log|sign) ?(in|on)( to .{1,40})?|entrar|fazer login|iniciar sessão|login required');
const LOGIN =
  /(log ?in|sign in|subscribe) to (continue|read|view|see)|must be (logged|signed) in|(faça login|assine|entre) para (continuar|ler|ver)|exclusivo para assinantes/i;
const MISSING_TITLE = titled(
  '((erro|error|http) )?404( error| not found)?|(404 )?(page |file )?not found|(página|conteúdo) não (foi )?encontrad[ao]|410 gone',
);
const FAULT_TITLE = titled(
  '(50\\d )?(internal server error|bad gateway|service (temporarily )?unavailable|gateway time-?out)|erro interno( do servidor)?|serviço indisponível|site em manutenção|(429 )?too many requests',
);
const NEEDS_SCRIPTS =
  /(enable|requires?|turn on|ative|habilite|ativar|habilitar) (o )?javascript|javascript (is )?(required|disabled)/i;

/** Refuses a page that stands in the place of the one wanted, though the site sent it as a success. */
export function refuseWall(root: ParentNode, titles: string[], text: string) {
  if (text.length > LONGEST_WALL) return;
  const isTitled = (pattern: RegExp) => titles.some((title) => pattern.test(title));
  const isNotice = text.length < LONGEST_NOTICE;
  const blocked = (what: string) => new LembraError('blocked_by_site', `This is ${what}. ${SAVE_IT}`);
  if (isTitled(CHALLENGE_TITLE) || (isNotice && CHALLENGE.test(text)))
    throw blocked('a check for robots, not the page');
  const asksPassword = elements(root, ['input']).some((input) => attribute(input, 'type') === 'password');
  const signs = [asksPassword, isTitled(LOGIN_TITLE), LOGIN.test(text), isNotice];
  if (signs.filter(Boolean).length >= 2) throw blocked('a sign-in form, not the page');
  if (isTitled(MISSING_TITLE)) throw new LembraError('page_missing', 'The site says that there is no such page.');
  if (isTitled(FAULT_TITLE)) throw new LembraError('fetch_failed', "This is the site's error page. Try again later.");
  if (isNotice && NEEDS_SCRIPTS.test(text)) throw blocked('a page that shows its text only through scripts');
}
