import { Box, Text } from '@mantine/core';

/** A number in large type, under what it measures. */
export function Figure({ label, value, note }: { label: string; value: string; note?: string }) {
  return (
    <Box component="dl" m={0}>
      <Text component="dt" c="dimmed" size="sm">
        {label}
      </Text>
      <Text component="dd" ff="heading" fz={{ base: 24, sm: 28 }} fw={600} lh={1.25}>
        {value}
      </Text>
      {note && (
        <Text component="dd" c="dimmed" size="xs">
          {note}
        </Text>
      )}
    </Box>
  );
}
