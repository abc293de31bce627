import { SegmentedControl } from '@mantine/core';
import { refresh } from '../api/queries';
import { chooseLanguage, LANGUAGES, type Language, language } from '../language/language';
import { Loaded } from '../ui/Loaded';
import { notify } from '../ui/notify';
import { Page } from '../ui/Page';
import { Section } from '../ui/Section';
import { auth } from './calls';
import { Form, NewPasswordField, PasswordField } from './Form';
import { Invitations } from './Invitations';
import { Archive, Deletion } from './Leaving';
import { t } from './messages';
import { useAccount } from './session';

function Password({ email, hasPassword }: { email: string; hasPassword: boolean }) {
  async function change(field: (name: string) => string, form: HTMLFormElement) {
    await auth('POST /password', { current: field('current'), password: field('password') });
    form.reset();
    await refresh('GET /account');
    notify(t.passwordSaved);
  }
  return (
    <Section title={t.password} lead={hasPassword ? t.passwordLead : t.noPassword}>
      <Form
        compact
        action={t.savePassword}
        faults={{ forbidden: t.wrongCurrent, rate_limited: t.tooOften }}
        submit={change}
      >
        {/* Tells a password manager whose password this is. */}
        <input hidden readOnly autoComplete="username" value={email} />
        {hasPassword && <PasswordField name="current" label={t.currentPassword} />}
        <NewPasswordField label={t.newPassword} />
      </Form>
    </Section>
  );
}

export default function AccountPage() {
  return (
    <Loaded query={useAccount()}>
      {(account) => (
        <Page title={t.account} subtitle={account.email} width={720}>
          <Section title={t.language} lead={t.languageLead}>
            <SegmentedControl
              aria-label={t.language}
              w="fit-content"
              value={language}
              onChange={(chosen) => chooseLanguage(chosen as Language)}
              data={Object.entries(LANGUAGES).map(([value, label]) => ({
                value,
                label: <span lang={value}>{label}</span>,
              }))}
            />
          </Section>
          <Password {...account} />
          {account.mayInvite && <Invitations />}
          <Archive />
          <Deletion email={account.email} />
        </Page>
      )}
    </Loaded>
  );
}
