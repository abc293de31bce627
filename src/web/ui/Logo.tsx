import { Group, Text } from '@mantine/core';

export function Logo() {
  return (
    <Group gap={10} wrap="nowrap">
      <img src="/icon.svg" alt="" width={28} height={28} />
      <Text span ff="heading" fz={22} fw={600} lh={1}>
        Lembra
      </Text>
    </Group>
  );
}
