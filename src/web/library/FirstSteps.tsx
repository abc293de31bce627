import { Button, Paper, SimpleGrid, Stack, Text, ThemeIcon, Title } from '@mantine/core';
import { Link } from 'wouter';
import { openImportDialog } from '../imports/DropTarget';
import { t } from './messages';

const STEPS = [
  { texts: t.steps.import, action: <Button onClick={() => openImportDialog()}>{t.import}</Button> },
  {
    texts: t.steps.connect,
    action: (
      <Button variant="default" component={Link} href="/integrations">
        {t.connect}
      </Button>
    ),
  },
  { texts: t.steps.ask },
];

export function FirstSteps() {
  return (
    <>
      <Title order={2} mt={{ sm: 56 }} mb="md">
        {t.welcome}
      </Title>
      <SimpleGrid component="ol" cols={{ base: 1, md: 3 }} p={0} m={0}>
        {STEPS.map(({ texts: [title, text], action }, index) => (
          <Paper key={title} component="li" withBorder radius="lg" p="lg">
            <Stack gap="xs" align="start" h="100%">
              <ThemeIcon variant="light" radius="xl" size="lg" fw={600} aria-hidden>
                {index + 1}
              </ThemeIcon>
              <Title order={3}>{title}</Title>
              <Text size="sm" c="dimmed" flex={1}>
                {text}
              </Text>
              {action}
            </Stack>
          </Paper>
        ))}
      </SimpleGrid>
    </>
  );
}
