import { counted, formatNumber } from '../../language/format';
import { messages } from '../../language/language';

export const t = messages({
  en: {
    title: 'Progress',
    today: 'Reviews today',
    streak: 'Days in a row',
    dueToday: 'Due today',
    retained: 'Recalled in 30 days',
    calendar: 'Calendar',
    studied: (reviews: number, days: number) =>
      `${counted(reviews, 'review', 'reviews')} on ${counted(days, 'day', 'days')} in the last year`,
    load: 'The load ahead',
    ahead: (due: number, days: number) => `${counted(due, 'card falls', 'cards fall')} due in the next ${days} days`,
    retention: 'True retention',
    aboutRetention: (target: string) =>
      `How often you recalled a card that you had learnt. The scheduler aims for ${target}.`,
    untested: 'It shows once a learnt card has come back for review.',
    span: (days: number) => `Last ${days} days`,
    of: (recalled: number, tested: number) => `${formatNumber(recalled)} of ${formatNumber(tested)}`,
    recalled: 'Recalled',
    nothing: 'No progress to show yet',
    nothingHint: 'Review a few cards, and your calendar, the load ahead and your retention appear here.',
  },
  pt: {
    title: 'Progresso',
    today: 'Revisões hoje',
    streak: 'Dias seguidos',
    dueToday: 'Para hoje',
    retained: 'Acerto em 30 dias',
    calendar: 'Calendário',
    studied: (reviews, days) =>
      `${counted(reviews, 'revisão', 'revisões')} em ${counted(days, 'dia', 'dias')} no último ano`,
    load: 'O que vem pela frente',
    ahead: (due, days) => `${counted(due, 'cartão', 'cartões')} a revisar nos próximos ${days} dias`,
    retention: 'Retenção real',
    aboutRetention: (target) =>
      `Quantas vezes você lembrou de um cartão já aprendido. A meta do agendamento é ${target}.`,
    untested: 'Ela aparece quando um cartão aprendido volta para revisão.',
    span: (days) => `Em ${days} dias`,
    of: (recalled, tested) => `${formatNumber(recalled)} de ${formatNumber(tested)}`,
    recalled: 'Acerto',
    nothing: 'Ainda não há progresso para mostrar',
    nothingHint: 'Revise alguns cartões, e o calendário, a carga dos próximos dias e a retenção aparecem aqui.',
  },
});
