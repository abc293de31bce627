import { Button } from '@mantine/core';
import { useHash } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { ApiError } from '../api/errors';
import { language as locale } from '../language/language';
import { Loaded } from '../ui/Loaded';
import { auth } from './calls';
import { EmailField, Form, NewPasswordField } from './Form';
import { t } from './messages';
import { Threshold } from './Threshold';

/** Where a one-time link leads: it claims the first account, accepts an invitation or sets a new password. */
export default function LinkPage() {
  const token = useHash({ getInitialValueInEffect: false })[0].slice(1);
  const link = useQuery({ queryKey: ['link', token], queryFn: () => auth('POST /read-link', { token }) });
  if (link.error instanceof ApiError && link.error.code === 'not_found') {
    return (
      <Threshold title={t.deadLink} lead={t.deadLinkLead}>
        <Button component="a" href="/sign-in" variant="default">
          {t.signIn}
        </Button>
      </Threshold>
    );
  }
  async function redeem(field: (name: string) => string) {
    await auth('POST /redeem-link', { token, email: field('email'), password: field('password'), locale });
    location.replace('/');
  }
  return (
    <Loaded query={link}>
      {({ kind, email }) => (
        <Threshold title={t.links[kind].title} lead={t.links[kind].lead}>
          <Form
            action={t.links[kind].action}
            faults={{ not_found: t.deadLinkLead, conflict: t.takenEmail, invalid_argument: t.badEmail }}
            submit={redeem}
          >
            {email ? <EmailField value={email} readOnly variant="filled" /> : <EmailField autoFocus />}
            <NewPasswordField autoFocus={Boolean(email)} />
          </Form>
        </Threshold>
      )}
    </Loaded>
  );
}
