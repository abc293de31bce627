import { expect, test } from 'vitest';
import { verifyQuotation } from '../../src/search/verify.js';
import { filler, newLibrary, startSearch } from './library.js';

const services = await startSearch();
const { owner, add, token } = await newLibrary(services);
const RULE = 'O prazo para interpor o recurso é de 15 dias úteis, e não pode ser prorrogado.';
const memoryId = await add([
  `${filler(30, 'appeals')} ${RULE}`,
  'She called it “a well-meant mistake” — and left. The court held that no one may be',
  'punished twice for one act. Its rea-',
  'soning was brief.',
]);
const other = await add(['Nothing of note.']);
const verify = (text, caller = owner, within?) => verifyQuotation(services, caller, { text, memoryId: within });

test.each([
  ['interpor o RECURSO  é de\n15 dias', 1],
  [`“${RULE.normalize('NFD')}”`, 1],
  ['called it "a well–meant mistake" - and left', 2],
  ['no one may be punished twice', 2],
  ['Its reasoning was brief.', 3],
])('%j is exact, and cited at page %i', async (text, page) => {
  expect(await verify(text)).toMatchObject({ verdict: 'exact', memoryId, citation: { page } });
});

test.each([
  RULE.replace('15', '30'),
  RULE.replace('não ', ''),
  RULE.replace('úteis', 'uteis'),
  RULE.replace(',', ''),
  '5 dias úteis, e não pode ser prorrogado',
])('%j is approximate, and comes with the true wording', async (text) => {
  expect(await verify(text)).toMatchObject({ verdict: 'approximate', text: RULE });
});

test('an altered quotation is corrected across a page break', async () => {
  expect(await verify('no one may be punished thrice for one act')).toMatchObject({
    verdict: 'approximate',
    text: 'The court held that no one may be punished twice for one act.',
  });
});

test('an invented or scrambled quotation is absent, and so is one outside the scope', async () => {
  const absent = { verdict: 'absent' };
  expect(await verify('O juiz pode dispensar o recurso quando quiser.')).toEqual(absent);
  expect(await verify(RULE.split(' ').reverse().join(' '))).toEqual(absent);
  expect(await verify('...')).toEqual(absent);
  expect(await verify(RULE, owner, other)).toEqual(absent);
  expect(await verify(RULE, token({ memories: [other] }))).toEqual(absent);
  expect(await verify(RULE, token(null, ['note']))).toEqual(absent);
});
