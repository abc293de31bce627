import { headOf } from '../analysis/roots.js';
import type { Token } from '../analysis/tokens.js';
import type { Query } from '../query.js';
import { lexicon } from './lexicon.js';
import type { Sentence } from './reading.js';

export type AnswerKind = 'time' | 'amount' | 'name' | 'reason' | 'definition' | 'method';

const anyOf = (words: string) =>
  new RegExp(
    `\\b(?:${words
      .trim()
      .split(/\s*,\s*/)
      .join('|')})\\b`,
  );

/** Tried in order, on the query without case or accents. */
const QUESTIONS: [AnswerKind, RegExp][] = [
  [
    'time',
    anyOf(
      `(?:what|which|que|qual) (?:e |foi )?(?:[oa] )?(?:year|ano|date|data|day|dia|century|seculo|decade|decada|month|mes)s?`,
    ),
  ],
  [
    'amount',
    anyOf(`how (?:many|much|long|old|far|large|big|high|tall|fast|often), quant[oa]s?, percent(?:age|ual)?, porcentagem,
      (?:what|qual) (?:\\w+ ){0,2}(?:number|numero|population|populacao|size|tamanho|prazo|valor|rate|taxa|age|idade)`),
  ],
  ['time', /^(?:\w+ )?(?:when|quando)\b|\b(?:when|quando)$/],
  ['reason', anyOf('^why, por ?que$, ^por ?que (?!\\w+s\\b), reason, motivo, razao')],
  [
    'name',
    anyOf(
      '^(?:\\w+ )?(?:who|whom|whose|where), quem, onde, name, nome, (?:what|which|que|qual) (?:country|pais|city|cidade|company|empresa)',
    ),
  ],
  [
    'definition',
    anyOf(
      '^what (?:is|are) (?:an? )?(?:\\w+ ?){1,3}$, o que (?:e|sao), called, known as, term, termo, means?, significa, chamad[oa]s?, defin\\w+, p(?:a)?ra que servem?',
    ),
  ],
  ['method', anyOf('how (?:do|can|to|does|did|is|are|should), ^como')],
];

const isTime =
  lexicon(`january february march april june july august september october november december century centuries
  janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro seculo decada ago bc`);
const isAmount =
  lexicon(`two three four five six seven eight nine ten eleven twelve twenty hundred thousand million half dozen
  dois duas tres quatro cinco seis sete oito nove dez onze doze quinze vinte trinta cem mil milhoes metade`);
const isReason = lexicon('because due since order so result reason porque pois devido causa razao motivo fim');
const isDefining =
  lexicon(`called known termed named referred refers means defined term chamado chamada chamados chamadas
  conhecido conhecida denominado denominada significa definido definida termo consiste`);

const FIRST_LETTER = headOf('a');
const isFigure = ({ head }: Token) => head < FIRST_LETTER;

const SIGNS: Record<AnswerKind, (token: Token, opens: boolean) => boolean> = {
  time: (token) => (isFigure(token) ? /^(?:1\d|20)\d\ds?$/.test(token.word.form) : isTime(token)),
  amount: (token) => (isFigure(token) ? !/^(?:1[5-9]|20)\d\d$/.test(token.word.form) : isAmount(token)),
  name: (token, opens) => !opens && token.capitalised && !token.word.stop,
  reason: isReason,
  definition: isDefining,
  method: lexicon('use used using uses by can via through usar usado usando utilize utilizar pode podem atraves meio'),
};

/** The kind of answer that a question asks for, and a test for a sentence that has one which the question does not. */
export function expectedAnswer({ tokens }: Query) {
  const forms = tokens.map(({ word }) => word.form);
  const wording = forms.join(' ');
  const kind = QUESTIONS.find(([, pattern]) => pattern.test(wording))?.[0];
  const isSign = kind && SIGNS[kind];
  function offers(text: Token[], { first, last }: Sentence) {
    for (let at = first; isSign && at < last; at++) {
      const token = text[at];
      if (token && isSign(token, at === first) && !forms.includes(token.word.form)) return true;
    }
    return false;
  }
  return { kind, offers };
}
