import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { S3 } from '@aws-sdk/client-s3';
import { Daemon, freePort } from '../../scripts/services/daemon.js';

export const WEED = process.env.LEMBRA_TEST_WEED;
export const NO_WEED = "LEMBRA_TEST_WEED does not name SeaweedFS's weed";

/** SeaweedFS on loopback, with one bucket. `url` is for LEMBRA_S3_URL. */
export async function startSeaweed() {
  const folder = mkdtempSync(join(tmpdir(), 'lembra-s3-'));
  const [accessKey, secretKey] = ['lembra', 'only-for-tests'];
  const identity = {
    name: 'lembra',
    credentials: [{ accessKey, secretKey }],
    actions: ['Admin', 'Read', 'Write', 'List'],
  };
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities: [identity] }));
  const flags = {
    dir: folder,
    ip: '127.0.0.1',
    'ip.bind': '127.0.0.1',
    'master.telemetry': false,
    'master.peers': 'none',
    'master.volumeSizeLimitMB': 64,
    'volume.max': 30,
    'volume.minFreeSpace': 0,
    'filer.localSocket': join(folder, 'filer.sock'),
    's3.localSocket': join(folder, 's3.sock'),
    s3: true,
    's3.config': join(folder, 's3.json'),
    's3.port.iceberg': 0,
  };
  for (const part of ['master', 'volume', 'filer', 's3']) {
    for (const port of ['port', 'port.grpc']) flags[`${part}.${port}`] = await freePort();
  }
  const host = `127.0.0.1:${flags['s3.port']}`;
  const credentials = { accessKeyId: accessKey, secretAccessKey: secretKey };
  const client = new S3({
    endpoint: `http://${host}`,
    region: 'us-east-1',
    forcePathStyle: true,
    credentials,
    maxAttempts: 1,
  });
  const daemon = await new Daemon({
    name: 'SeaweedFS',
    program: WEED,
    args: ['server', ...Object.entries(flags).map(([name, value]) => `-${name}=${value}`)],
    options: { cwd: folder },
    logFile: join(folder, 'weed.log'),
    stopSignal: 'SIGKILL',
    async probe() {
      await client.createBucket({ Bucket: 'lembra' }).catch(() => {});
      // It refuses writes that come together until it has made volumes for the bucket.
      await Promise.all([1, 2, 3, 4].map(() => client.putObject({ Bucket: 'lembra', Key: 'started', Body: 'yes' })));
    },
  }).start();
  async function stop() {
    await daemon.stop();
    rmSync(folder, { recursive: true, force: true });
  }
  return { url: `http://${accessKey}:${secretKey}@${host}/lembra`, daemon, stop };
}
