import { ActionIcon, Menu } from '@mantine/core';
import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  label: string;
  /** As tall and as bordered as the buttons beside a page's title. */
  framed?: boolean;
  children: ReactNode;
}

/** The ⋯ button and its menu. */
export function ActionsMenu({ label, framed, children }: Props) {
  return (
    <Menu>
      <Menu.Target>
        <ActionIcon aria-label={label} {...(framed && { variant: 'default', size: 36, title: label })}>
          <Ellipsis size={18} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>{children}</Menu.Dropdown>
    </Menu>
  );
}
