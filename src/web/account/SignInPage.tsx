import { Alert, Anchor, Button, Divider, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { language as locale } from '../language/language';
import { Loaded } from '../ui/Loaded';
import { type AuthOutput, auth } from './calls';
import { EmailField, Form, PasswordField } from './Form';
import { t } from './messages';
import { Threshold } from './Threshold';

/** Goes on to `next`, if that is a page of ours. The promise never settles, so the form stays busy until it has gone. */
function enter() {
  const link = document.createElement('a');
  link.href = new URLSearchParams(location.search).get('next') || '/';
  location.replace(link.origin === location.origin && link.protocol === location.protocol ? link.href : '/');
  return new Promise<never>(() => {});
}

const faults = { invalid_argument: t.badEmail, rate_limited: t.tooOften, unavailable: t.noMail };

type Step = { name: 'password' | 'code' | 'reset' | 'sent' } | { name: 'verify'; token: string };

function Steps({ claimed, signup, mail }: AuthOutput<'GET /state'>) {
  const [step, setStep] = useState<Step>({ name: 'password' });
  const [email, setEmail] = useState('');
  const address = <EmailField value={email} onChange={({ target }) => setEmail(target.value)} autoFocus />;
  const link = (name: 'password' | 'code' | 'reset', label: string) => (
    <Anchor component="button" type="button" size="sm" mx="auto" onClick={() => setStep({ name })}>
      {label}
    </Anchor>
  );
  const back = link('password', t.backToSignIn);
  switch (step.name) {
    case 'password':
      return (
        <Threshold title={t.signIn}>
          {!claimed && <Alert role="note">{t.unclaimed}</Alert>}
          <Form
            key="password"
            action={t.signIn}
            faults={{ ...faults, forbidden: t.wrongPassword }}
            submit={(field) => auth('POST /sign-in', { email, password: field('password') }).then(enter)}
          >
            {address}
            <PasswordField />
          </Form>
          {link('reset', t.forgot)}
          <Divider />
          <Button variant="default" onClick={() => setStep({ name: 'code' })}>
            {signup === 'open' ? t.useCodeOrJoin : t.useCode}
          </Button>
        </Threshold>
      );
    case 'code':
      return (
        <Threshold title={t.useCode} lead={signup === 'open' ? t.codeLeadOpen : t.codeLead}>
          <Form
            key="code"
            action={t.sendCode}
            faults={faults}
            submit={async () => setStep({ name: 'verify', ...(await auth('POST /send-code', { email, locale })) })}
          >
            {address}
          </Form>
          {back}
        </Threshold>
      );
    case 'verify':
      return (
        <Threshold title={t.enterCode} lead={mail ? t.codeSent(email) : t.codePrinted(email)}>
          <Form
            key="verify"
            action={t.signIn}
            faults={{ forbidden: t.wrongCode, not_found: t.oldCode, conflict: t.oldCode, rate_limited: t.lockedCode }}
            submit={(field) =>
              auth('POST /verify-code', { token: step.token, code: field('code'), locale }).then(enter)
            }
          >
            <TextInput name="code" label={t.code} inputMode="numeric" autoComplete="one-time-code" required autoFocus />
          </Form>
          {link('code', t.newCode)}
        </Threshold>
      );
    case 'reset':
      return (
        <Threshold title={t.resetTitle} lead={t.resetLead}>
          <Form
            key="reset"
            action={t.sendLink}
            faults={faults}
            submit={() => auth('POST /send-reset', { email }).then(() => setStep({ name: 'sent' }))}
          >
            {address}
          </Form>
          {back}
        </Threshold>
      );
    case 'sent':
      return (
        <Threshold title={mail ? t.checkMail : t.askOperator} lead={mail ? t.linkSent(email) : t.linkPrinted(email)}>
          {back}
        </Threshold>
      );
  }
}

async function loadState() {
  const state = await auth('GET /state', {});
  return state.signedIn ? enter() : state;
}

export default function SignInPage() {
  // Read again when the tab comes back, since a link in a mail may have signed the person in.
  const state = useQuery({ queryKey: ['sign-in'], queryFn: loadState });
  return <Loaded query={state}>{(loaded) => <Steps {...loaded} />}</Loaded>;
}
