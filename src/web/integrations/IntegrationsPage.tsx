import { Page } from '../ui/Page';

export default function IntegrationsPage() {
  return <Page title="Integrations" />;
}
