import { counted } from '../language/format';
import { messages } from '../language/language';

export const t = messages({
  en: {
    search: 'Search',
    prompt: 'Search your library',
    type: 'Type',
    anyType: 'Texts and items',
    content: 'Texts of the sources',
    results: (count: number) => counted(count, 'result', 'results'),
    start: 'Find a passage',
    startHint: 'Type words or a whole question. These are the results that your assistants get.',
    nothing: 'Nothing was found',
    nothingHint: 'Try other words, or fewer filters.',
  },
  pt: {
    search: 'Buscar',
    prompt: 'Buscar na sua biblioteca',
    type: 'Tipo',
    anyType: 'Textos e itens',
    content: 'Textos das fontes',
    results: (count) => counted(count, 'resultado', 'resultados'),
    start: 'Encontre um trecho',
    startHint: 'Digite palavras ou uma pergunta inteira. Estes são os resultados que seus assistentes recebem.',
    nothing: 'Nada foi encontrado',
    nothingHint: 'Tente outras palavras, ou menos filtros.',
  },
});
