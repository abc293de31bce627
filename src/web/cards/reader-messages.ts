import { counted, formatNumber } from '../language/format';
import { messages } from '../language/language';

export const t = messages({
  en: {
    noCards: 'No card cites this page yet. Select a passage to make one.',
    showPassage: 'Show the passage',
    covered: (covered: number, pages: number) =>
      `Cards on ${formatNumber(covered)} of ${counted(pages, 'page', 'pages')}`,
    without: 'Pages with no cards yet',
    openPages: (pages: string) => `Open page ${pages}`,
    seeAll: (count: number) => `See ${counted(count, 'card', 'cards')} from this source`,
  },
  pt: {
    noCards: 'Nenhum cartão cita esta página ainda. Selecione um trecho para criar um.',
    showPassage: 'Mostrar o trecho',
    covered: (covered, pages) => `Cartões em ${formatNumber(covered)} de ${counted(pages, 'página', 'páginas')}`,
    without: 'Páginas ainda sem cartões',
    openPages: (pages) => `Abrir a página ${pages}`,
    seeAll: (count) => `Ver ${counted(count, 'cartão', 'cartões')} desta fonte`,
  },
});
