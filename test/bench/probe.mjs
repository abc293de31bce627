// Preloaded into a server under measurement. At SIGUSR2 it prints what it has used, and starts a new watch on the event loop.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { isMainThread } from 'node:worker_threads';

if (isMainThread) {
  const delay = monitorEventLoopDelay({ resolution: 10 });
  process.on('SIGUSR2', () => {
    const { user, system } = process.cpuUsage();
    const memory = { nowMb: process.memoryUsage.rss() / 2 ** 20, peakMb: process.resourceUsage().maxRSS / 1024 };
    console.log(`probe ${JSON.stringify({ cpuMs: (user + system) / 1000, blockedMs: delay.max / 1e6, ...memory })}`);
    delay.reset();
    delay.enable();
  });
}
