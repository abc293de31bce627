import { messages } from './language';

/** The words that every feature uses. */
export const words = messages({
  en: {
    cancel: 'Cancel',
    close: 'Close',
    save: 'Save',
    edit: 'Edit',
    delete: 'Delete',
    undo: 'Undo',
    retry: 'Try again',
    loading: 'Loading',
    copied: 'Copied',
    clearSelection: 'Clear the selection',
  },
  pt: {
    cancel: 'Cancelar',
    close: 'Fechar',
    save: 'Salvar',
    edit: 'Editar',
    delete: 'Excluir',
    undo: 'Desfazer',
    retry: 'Tentar de novo',
    loading: 'Carregando',
    copied: 'Copiado',
    clearSelection: 'Limpar a seleção',
  },
});
