import { counted } from '../../language/format';
import { messages } from '../../language/language';

export const t = messages({
  en: {
    editCard: 'Edit card',
    front: 'Front',
    back: 'Back',
    frontHint: 'One question, without its answer',
    backHint: 'The answer',
    preview: 'Preview',
    syntax: 'Markdown works: **bold**, lists, tables, `code`, and LaTeX as $x^2$.',
    add: 'Add card',
    addAnother: 'Add and write another',
    added: 'Card added',
    lapses: (count: number) => `forgotten ${counted(count, 'time', 'times')}`,
    created: (date: string) => `Created ${date}`,
    sourceGone: 'The source of this card is no longer in the library.',
  },
  pt: {
    editCard: 'Editar cartão',
    front: 'Frente',
    back: 'Verso',
    frontHint: 'Uma pergunta, sem a resposta',
    backHint: 'A resposta',
    preview: 'Prévia',
    syntax: 'Aceita Markdown: **negrito**, listas, tabelas, `código` e LaTeX como $x^2$.',
    add: 'Adicionar',
    addAnother: 'Adicionar e criar outro',
    added: 'Cartão adicionado',
    lapses: (count) => `esquecido ${counted(count, 'vez', 'vezes')}`,
    created: (date) => `Criado em ${date}`,
    sourceGone: 'A fonte deste cartão não está mais na biblioteca.',
  },
});
