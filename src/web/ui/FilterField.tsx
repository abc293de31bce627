import { NativeSelect, TextInput, type TextInputProps } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { Search } from 'lucide-react';
import { useState } from 'react';

const TYPING_PAUSE_MS = 120;

interface TypedProps extends Omit<TextInputProps, 'onChange'> {
  label: string;
  value: string | undefined;
  onChange(text: string): void;
}

/** A search box that reports its text whenever typing pauses. */
export function TypedFilter({ label, value = '', onChange, ...rest }: TypedProps) {
  const [unreported, setUnreported] = useState<string>();
  const report = useDebouncedCallback((text: string) => {
    onChange(text);
    setUnreported(undefined);
  }, TYPING_PAUSE_MS);
  return (
    <TextInput
      type="search"
      aria-label={label}
      placeholder={label}
      maxLength={1000}
      autoComplete="off"
      leftSection={<Search size={17} />}
      value={unreported ?? value}
      onChange={({ target }) => {
        setUnreported(target.value);
        report(target.value);
      }}
      {...rest}
    />
  );
}

interface ChoiceProps<Value> {
  label: string;
  /** What choosing nothing is called. */
  any: string;
  names: Record<string, string>;
  value: Value | undefined;
  onChange(value: Value): void;
}

export function ChoiceFilter<Value extends string>({ label, any, names, value, onChange }: ChoiceProps<Value>) {
  const data = Object.entries(names).map(([value, label]) => ({ value, label }));
  return (
    <NativeSelect
      aria-label={label}
      className="choice-filter"
      data={[{ value: '', label: any }, ...data]}
      value={value ?? ''}
      onChange={(event) => onChange(event.target.value as Value)}
    />
  );
}
