import { ActionIcon, Button, Group, useMantineColorScheme } from '@mantine/core';
import { Languages, Moon, Sun, SunMoon } from 'lucide-react';
import { chooseLanguage, LANGUAGES, language, messages } from '../language/language';

const themes = messages({
  en: { auto: 'Theme: as the device', light: 'Theme: light', dark: 'Theme: dark' },
  pt: { auto: 'Tema: o do aparelho', light: 'Tema: claro', dark: 'Tema: escuro' },
});
const ICONS = { auto: SunMoon, light: Sun, dark: Moon };
const NEXT = { auto: 'dark', dark: 'light', light: 'auto' } as const;

/** The switches for language and theme. */
export function Preferences() {
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  const other = language === 'pt' ? 'en' : 'pt';
  const Icon = ICONS[colorScheme];
  return (
    <Group gap={4} justify="space-between">
      <Button
        variant="subtle"
        color="gray"
        size="compact-sm"
        fw={400}
        lang={other}
        leftSection={<Languages size={16} />}
        onClick={() => chooseLanguage(other)}
      >
        {LANGUAGES[other]}
      </Button>
      <ActionIcon
        title={themes[colorScheme]}
        aria-label={themes[colorScheme]}
        onClick={() => setColorScheme(NEXT[colorScheme])}
      >
        <Icon size={18} />
      </ActionIcon>
    </Group>
  );
}
