import { buscarMemorias } from '../connectors/library/reading.js';
import { perform } from '../connectors/operation.js';
import { type Options, print, tell } from './output.js';
import { asUser } from './session.js';

type Flags = Options & { memory?: string; collection?: string; type?: string; limit?: number };

export const search = (flags: Flags, words: string[]) =>
  asUser(flags, async (services, owner) => {
    const { memory: memoria_id, collection: colecao, type: tipo, limit: limite } = flags;
    const { resultados } = await perform(services, owner, buscarMemorias, {
      query: words.join(' '),
      memoria_id,
      colecao,
      tipo,
      limite,
    });
    for (const hit of resultados) {
      const { rotulo, url, link } = hit.citacao;
      print(
        flags,
        hit,
        `${rotulo}${hit.tipo === 'conteudo' ? '' : ` (${hit.tipo})`}\n${hit.trecho.replace(/^/gm, '  ')}\n  ${url ?? link}\n`,
      );
    }
    if (!resultados.length) tell('Nothing matched. Try fewer or other words.');
  });
