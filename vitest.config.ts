import { defineConfig } from 'vitest/config';

const timeouts = { testTimeout: 120_000, hookTimeout: 120_000 };

// `*.both.test.ts` runs on both profiles, `*.server.test.ts` on the server profile, any other on the embedded one.
export default defineConfig({
  test: {
    projects: [
      { test: { ...timeouts, name: 'embedded', include: ['test/**/*.test.ts'], exclude: ['**/*.server.test.ts'] } },
      {
        test: {
          ...timeouts,
          name: 'server',
          include: ['test/**/*.{both,server}.test.ts'],
          env: { LEMBRA_TEST_PROFILE: 'server' },
        },
      },
    ],
  },
});
