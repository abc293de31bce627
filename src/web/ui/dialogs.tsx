import { lazy, type ReactNode, Suspense, useEffect } from 'react';
import { useLocation } from 'wouter';
import type { Question } from './QuestionDialog';
import { createStore } from './store';

const QuestionDialog = lazy(() => import('./QuestionDialog'));
const shown = createStore<ReactNode>(null);

export const closeDialog = () => shown.set(null);

export function DialogHost() {
  const [path] = useLocation();
  // biome-ignore lint/correctness/useExhaustiveDependencies: a dialog belongs to the page that opened it
  useEffect(() => closeDialog, [path]);
  return <Suspense>{shown.useValue()}</Suspense>;
}

/** Shows a dialog that outlives the row or menu which opened it, and then gives the focus back. */
export function openDialog(render: (close: () => void) => ReactNode) {
  const opener = document.activeElement as HTMLElement | null;
  const menuButton = document.getElementById(opener?.closest('[role=menu]')?.getAttribute('aria-labelledby') ?? '');
  shown.set(
    render(() => {
      closeDialog();
      (menuButton ?? opener)?.focus({ preventScroll: true });
    }),
  );
}

/** Asks for one value. Cancelling gives `undefined`. */
export const ask = (question: Question) =>
  new Promise<string | undefined>((resolve) =>
    openDialog((close) => (
      <QuestionDialog
        {...question}
        onAnswer={(answer) => {
          close();
          resolve(answer);
        }}
      />
    )),
  );

/** `if (await confirm({title, message, action: 'Delete', danger: true}))`. */
export const confirm = async (question: Omit<Question, 'field'>) => (await ask(question)) !== undefined;
