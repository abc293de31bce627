import { Box, Button, Divider, Modal, SimpleGrid, Stack, Text, Textarea } from '@mantine/core';
import { getHotkeyHandler, useSetState } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, type SubmitEvent, useDeferredValue, useRef } from 'react';
import { explain } from '../../api/errors';
import { refresh } from '../../api/queries';
import { ErrorText } from '../../ui/ErrorText';
import { CancelButton, FormButtons, keepOpen } from '../../ui/FormDialog';
import { usePhone } from '../../ui/phone';
import css from '../cards.module.css';
import { TagsField } from '../TagsField';
import { CardText } from '../text/CardText';
import { t } from './messages';

export interface Draft {
  frontText: string;
  backText: string;
  tags: string[];
}

interface Props {
  title: string;
  /** The verb on the button. */
  action: string;
  workspaceId: string;
  initial: Draft;
  /** Offers to save and start on another card with the same tags. */
  repeats?: boolean;
  onSave(draft: Draft): Promise<unknown>;
  onClose(): void;
  /** Shown under the fields. */
  children?: ReactNode;
}

function Preview({ draft }: { draft: Draft }) {
  const { frontText, backText } = useDeferredValue(draft);
  return (
    <Stack component="section" aria-label={t.preview} gap={0} miw={0}>
      <Text size="sm" fw={600} mt={3}>
        {t.preview}
      </Text>
      <Box className={css.panel} flex={1} bg="var(--surface)">
        <CardText text={frontText} />
        {frontText && backText && <Divider my="md" />}
        <CardText text={backText} />
        {!frontText && !backText && (
          <Text c="dimmed" size="sm">
            {t.syntax}
          </Text>
        )}
      </Box>
    </Stack>
  );
}

/** The dialog in which a card is written, beside how it will look. */
export function CardForm({ title, action, workspaceId, initial, repeats, onSave, onClose, children }: Props) {
  const [draft, change] = useSetState(initial);
  const front = useRef<HTMLTextAreaElement>(null);
  const phone = usePhone();
  const save = useMutation({
    mutationFn: (saved: Draft) => onSave(saved).then(() => refresh()),
  });
  const written = draft.frontText !== initial.frontText || draft.backText !== initial.backText;

  function startAnother() {
    change({ frontText: initial.frontText, backText: initial.backText });
    front.current?.focus();
  }
  function submit(event: SubmitEvent) {
    event.preventDefault();
    const another = event.nativeEvent.submitter?.hasAttribute('data-another');
    if (!save.isPending) save.mutate(draft, { onSuccess: another ? startAnother : onClose });
  }
  // The same Enter may be adding a tag, which must reach the draft first.
  const submitSoon = () => setTimeout(() => front.current?.form?.requestSubmit());
  const side = (name: 'frontText' | 'backText') => ({
    autosize: true,
    minRows: 3,
    maxRows: 12,
    value: draft[name],
    onChange: ({ target }: { target: { value: string } }) => change({ [name]: target.value }),
  });

  return (
    <Modal opened title={title} size={880} fullScreen={phone} {...keepOpen(written)} onClose={onClose}>
      <form onSubmit={submit} onKeyDown={getHotkeyHandler([['mod+Enter', submitSoon]])}>
        <Stack>
          <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="lg">
            <Stack gap="sm">
              <Textarea
                ref={front}
                label={t.front}
                placeholder={t.frontHint}
                required
                data-autofocus
                {...side('frontText')}
              />
              <Textarea label={t.back} placeholder={t.backHint} {...side('backText')} />
              <TagsField workspaceId={workspaceId} value={draft.tags} onChange={(tags) => change({ tags })} />
            </Stack>
            <Preview draft={draft} />
          </SimpleGrid>
          {children}
          {save.error && <ErrorText>{explain(save.error)}</ErrorText>}
          <div className={css.buttons}>
            <FormButtons action={action} loading={save.isPending}>
              <CancelButton visibleFrom="sm" onClick={onClose} />
              {repeats && (
                <Button type="submit" variant="default" data-another>
                  {t.addAnother}
                </Button>
              )}
            </FormButtons>
          </div>
        </Stack>
      </form>
    </Modal>
  );
}
