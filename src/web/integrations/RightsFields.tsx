import { Checkbox, Group, Radio, SegmentedControl, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import type { Rights } from '../../access/grants.js';
import type { DataType, Scope } from '../../access/scope.js';
import { MemoryPicker, NONE_CHOSEN } from './MemoryPicker';
import { t } from './messages';
import { EVERYTHING, lackOf } from './rights';

type Level = Rights['cards'];

interface LevelProps {
  part: 'library' | 'cards';
  levels: Level[];
  value: Level;
  onChange(value: Level): void;
}

function LevelField({ part, levels, value, onChange }: LevelProps) {
  return (
    <Stack gap={6}>
      <Text fw={600}>{t[part].title}</Text>
      {levels.length > 1 && (
        <SegmentedControl
          fullWidth
          aria-label={t[part].title}
          value={value}
          onChange={(level) => onChange(level as Level)}
          data={levels.map((level) => ({ value: level, label: t.levels[level] }))}
        />
      )}
      <Text size="sm" c="dimmed">
        {t[part][value]}
      </Text>
    </Stack>
  );
}

function ScopeFields({ value, onChange }: { value: Scope; onChange(value: Scope): void }) {
  // Kept while "all" is selected, so that a slip of the hand loses no choices.
  const [last, setLast] = useState(NONE_CHOSEN);
  function chooseReach(reach: string) {
    setLast(value.only ?? last);
    onChange({ ...value, only: reach === 'all' ? null : last });
  }
  return (
    <>
      <Radio.Group label={t.memories} value={value.only ? 'some' : 'all'} onChange={chooseReach}>
        <Stack gap="xs" mt={6}>
          <Radio value="all" label={t.allMemories} />
          <Radio value="some" label={t.someMemories} />
        </Stack>
      </Radio.Group>
      {value.only && <MemoryPicker value={value.only} onChange={(only) => onChange({ ...value, only })} />}
      <Checkbox.Group
        label={t.dataTypes}
        value={value.types}
        onChange={(types) => onChange({ ...value, types: types as DataType[] })}
      >
        <Group mt={6} style={{ rowGap: 10 }}>
          {EVERYTHING.types.map((type) => (
            <Checkbox key={type} value={type} label={t.types[type]} />
          ))}
        </Group>
      </Checkbox.Group>
    </>
  );
}

interface Props {
  value: Rights;
  onChange(value: Rights): void;
  /** The levels that this kind of credential can have. */
  library: Level[];
  cards: boolean;
}

/** What a token, key or connection may use. */
export function RightsFields({ value, onChange, library, cards }: Props) {
  const lack = lackOf(value);
  // An editor sees everything. A scope that is out of sight must still be one that the server takes.
  const scopeAt = (level: Level) =>
    level === 'write'
      ? EVERYTHING
      : { ...value.scope, types: value.scope.types.length ? value.scope.types : EVERYTHING.types };
  return (
    <Stack>
      <LevelField
        part="library"
        levels={library}
        value={value.library}
        onChange={(level) => onChange({ ...value, library: level, scope: scopeAt(level) })}
      />
      {value.library === 'read' && (
        <ScopeFields value={value.scope} onChange={(scope) => onChange({ ...value, scope })} />
      )}
      {cards && (
        <LevelField
          part="cards"
          levels={['none', 'read', 'write']}
          value={value.cards}
          onChange={(level) => onChange({ ...value, cards: level })}
        />
      )}
      {lack && (
        <Text role="status" size="sm" fw={500}>
          {lack}
        </Text>
      )}
    </Stack>
  );
}
