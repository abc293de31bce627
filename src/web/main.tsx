import '@mantine/core/styles.css';
import '@mantine/notifications/styles.css';
import './app/global.css';
import { MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { queryClient } from './api/queries';
import { App } from './app/App';
import { cssVariables, theme } from './app/theme';
import { locale } from './language/language';
import { DialogHost } from './ui/dialogs';

const nonce = document.querySelector<HTMLMetaElement>('meta[property=csp-nonce]')?.nonce ?? '';
// Where the scroll lock of dialogs looks for the nonce of its style element.
Object.assign(window, { __webpack_nonce__: nonce });
document.documentElement.lang = locale;

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <MantineProvider
      theme={theme}
      cssVariablesResolver={cssVariables}
      defaultColorScheme="auto"
      getStyleNonce={() => nonce}
    >
      <QueryClientProvider client={queryClient}>
        <App />
        <DialogHost />
        <Notifications position="bottom-center" limit={3} className="notifications" />
      </QueryClientProvider>
    </MantineProvider>
  </StrictMode>,
);
