import { messages } from '../../language/language';

export const t = messages({
  en: { image: 'Image', sound: 'Sound', remoteImage: 'Image on another site', task: 'Task' },
  pt: { image: 'Imagem', sound: 'Som', remoteImage: 'Imagem em outro site', task: 'Tarefa' },
});
