import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
const args = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];

export const executablePath = process.env.LEMBRA_TEST_CHROMIUM || onPath.find((path) => existsSync(path));
export const launchChromium = () => chromium.launch({ executablePath, args });
