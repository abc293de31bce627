import { counted, formatNumber } from '../../language/format';
import { messages } from '../../language/language';

export const t = messages({
  en: {
    newDeck: 'New deck',
    editDeck: 'Edit deck',
    about: 'A deck gathers the cards that have any of its tags.',
    tagsHint: 'The deck holds every card with any of these tags. With none, it holds all cards.',
    actions: (name: string) => `Actions for ${name}`,
    reviewDeck: (name: string) => `Review ${name}`,
    upToDate: 'Up to date',
    deleteDeck: (name: string) => `Delete the deck “${name}”?`,
    cardsStay: 'Its cards stay, with their tags and schedules.',
    exam: 'Exam date',
    examOf: (name: string) => `Exam: ${name}`,
    examOn: (date: string) => `Exam on ${date}`,
    aboutExam: 'Reviews are brought forward and spread over the days left, so that each card is fresh on the day.',
    outOfRange: 'Choose a day from tomorrow to two years ahead.',
    expected: (days: number) => `Expected recall on the day, in ${counted(days, 'day', 'days')}`,
    withoutReviews: 'If you stop',
    withoutPlan: 'No plan',
    withPlan: 'With plan',
    below: (count: number, target: string) => `${formatNumber(count)} below ${target}`,
    cost: (reviews: number, daily: string) =>
      reviews > 0
        ? `The plan costs ${counted(reviews, 'extra review', 'extra reviews')}, about ${daily} a day.`
        : 'The plan costs no extra reviews.',
    unstudied: (count: number) =>
      `${counted(count, 'new card is', 'new cards are')} left out of the forecast until you study ${count === 1 ? 'it' : 'them'}.`,
    byDay: 'Reviews on each day',
    setExam: 'Plan for this date',
    clearExam: 'Remove the date',
  },
  pt: {
    newDeck: 'Novo baralho',
    editDeck: 'Editar baralho',
    about: 'Um baralho reúne os cartões que têm alguma de suas etiquetas.',
    tagsHint: 'O baralho reúne todo cartão com alguma destas etiquetas. Sem nenhuma, reúne todos os cartões.',
    actions: (name) => `Ações para ${name}`,
    reviewDeck: (name) => `Revisar ${name}`,
    upToDate: 'Em dia',
    deleteDeck: (name) => `Excluir o baralho “${name}”?`,
    cardsStay: 'Os cartões continuam, com suas etiquetas e seu agendamento.',
    exam: 'Data da prova',
    examOf: (name) => `Prova: ${name}`,
    examOn: (date) => `Prova em ${date}`,
    aboutExam:
      'As revisões são adiantadas e distribuídas pelos dias que faltam, para cada cartão estar fresco na prova.',
    outOfRange: 'Escolha um dia entre amanhã e daqui a dois anos.',
    expected: (days) => `Acerto esperado no dia, daqui a ${counted(days, 'dia', 'dias')}`,
    withoutReviews: 'Se parar',
    withoutPlan: 'Sem plano',
    withPlan: 'Com plano',
    below: (count, target) => `${formatNumber(count)} abaixo de ${target}`,
    cost: (reviews, daily) =>
      reviews > 0
        ? `O plano custa ${counted(reviews, 'revisão', 'revisões')} a mais, cerca de ${daily} por dia.`
        : 'O plano não custa revisões a mais.',
    unstudied: (count) =>
      `${counted(count, 'cartão novo só entra', 'cartões novos só entram')} na previsão depois da primeira revisão.`,
    byDay: 'Revisões em cada dia',
    setExam: 'Planejar para esta data',
    clearExam: 'Remover a data',
  },
});
