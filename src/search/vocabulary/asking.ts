const ENGLISH = `i ve ll isn aren doesn don didn wasn just really actually exactly somehow anyway maybe please want wants wanted
  wondering need tell know explain remember trying try way ways thing things something anything someone get gets got getting
  go goes going come comes came happen happens happened put let like kind ok okay again still already ever even too very some
  more other all out up here might must us myself supposed able possible say says said`;

const PORTUGUESE = `meu minha meus minhas mim nosso nossa gente estou tô estava fui sou tenho tinha quero queria gostaria quer
  preciso precisa posso pode podem consigo devo deve faço faz fazer dá vou vai sei saber descubro explique explica diga diz
  lembro algum alguma alguém algo coisa jeito maneira existe serve servem acontece fica ficam deixar exatamente realmente
  afinal mesmo ainda só muito mais pra pro lá aí aqui então seja era favor costuma todo toda`;

/** Words that a question is put in, and that say little about its subject. Written by a language model. */
export const ASKING = new Set(`${ENGLISH} ${PORTUGUESE}`.split(/\s+/));
