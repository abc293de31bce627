import { SimpleGrid, Stack, Switch, TextInput, type TextInputProps } from '@mantine/core';
import type { SubmitEvent } from 'react';
import { useAction } from '../../api/queries';
import { FormButtons } from '../../ui/FormDialog';
import { notify } from '../../ui/notify';
import type { Workspace } from '../shapes';
import { t } from './messages';

/** "1 10", "1, 10" or, as in Anki, "1m 10m 2h". What is no step gives NaN. */
const minutesOf = (text: string) =>
  (text.toLowerCase().match(/[^\s,;]+/g) ?? []).map((step) => {
    const [, amount, unit] = /^(\d+)(m|min|h)?$/.exec(step) ?? [];
    return Number(amount) * (unit === 'h' ? 60 : 1);
  });

function checkSteps({ target }: { target: HTMLInputElement }) {
  const steps = minutesOf(target.value);
  const valid = steps.length <= 10 && steps.every((step, at) => step > (steps[at - 1] ?? 0) && step < 1440);
  target.setCustomValidity(valid ? '' : t.badSteps);
}

const Field = (props: TextInputProps) => (
  <TextInput autoComplete="off" inputWrapperOrder={['label', 'input', 'description']} {...props} />
);

export function SchedulerForm({ workspace }: { workspace: Workspace }) {
  const save = useAction('PATCH /workspaces/:workspaceId', { onSuccess: () => notify(t.saved) });
  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const typed = (name: string) => String(form.get(name));
    save.mutate({
      workspaceId: workspace.workspaceId,
      desiredRetention: Math.round(Number(typed('retention')) * 10) / 1000,
      newCardsPerDay: typed('newCards') ? Number(typed('newCards')) : null,
      learningStepsMinutes: minutesOf(typed('learning')),
      relearningStepsMinutes: minutesOf(typed('relearning')),
      maximumIntervalDays: Number(typed('maximum')),
      enableFuzz: form.has('fuzz'),
    });
  }
  const about = (name: 'retention' | 'newCards' | 'learning' | 'relearning' | 'maximum' | 'fuzz') => ({
    name,
    label: t[name],
    description: t[`${name}Hint`],
  });
  const { desiredRetention, newCardsPerDay, learningStepsMinutes, relearningStepsMinutes } = workspace;
  return (
    <form onSubmit={submit}>
      <Stack>
        <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="lg">
          <Field
            {...about('newCards')}
            type="number"
            min={0}
            max={100_000}
            placeholder={t.noLimit}
            defaultValue={newCardsPerDay ?? ''}
          />
          <Field
            {...about('retention')}
            type="number"
            required
            min={70}
            max={99}
            step="any"
            defaultValue={Math.round(desiredRetention * 1000) / 10}
          />
          <Field {...about('learning')} defaultValue={learningStepsMinutes.join(' ')} onChange={checkSteps} />
          <Field {...about('relearning')} defaultValue={relearningStepsMinutes.join(' ')} onChange={checkSteps} />
          <Field
            {...about('maximum')}
            type="number"
            required
            min={1}
            max={36_500}
            defaultValue={workspace.maximumIntervalDays}
          />
          <Switch {...about('fuzz')} mt={{ sm: 'lg' }} defaultChecked={workspace.enableFuzz} />
        </SimpleGrid>
        <FormButtons loading={save.isPending} />
      </Stack>
    </form>
  );
}
