// `npm run bench -- [NAME...] [--profile embedded|server] [--quick] [--folder DIR]`: see docs/performance.md.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { exitOnSignals, startScratchStack } from '../../dist/scripts/services/scratch.js';

/** Each is a file that exports a function of its name. Extraction is the same code on both profiles. */
const BENCHMARKS = ['startup', 'search', 'answers', 'library', 'extraction', 'imports', 'cards', 'anki', 'web'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { profile: { type: 'string' }, quick: { type: 'boolean' }, folder: { type: 'string' } },
});
const names = positionals.length ? positionals : BENCHMARKS;
const profiles = ['embedded', 'server'].filter((profile) => profile === (values.profile ?? profile));
if (!profiles.length || names.some((name) => !BENCHMARKS.includes(name))) {
  console.error(`The benchmarks are ${BENCHMARKS.join(', ')}, and the profiles embedded and server.`);
  process.exit(2);
}

const figure = (value) => (value === undefined ? '' : Number(value.toPrecision(3)).toLocaleString('en'));

function show({ work, ours, baseline, unit }) {
  const compared = baseline ? `${figure(baseline)} ${unit} | ${figure(ours / baseline)}` : ' | ';
  console.log(`| ${work} | ${figure(ours)} ${unit} | ${compared} |`);
}

exitOnSignals();
console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}`);
for (const profile of profiles) {
  const stack = profile === 'server' ? await startScratchStack() : undefined;
  Object.assign(process.env, stack?.testEnv);
  try {
    for (const name of names.filter((each) => each !== 'extraction' || profile === profiles[0])) {
      console.log(`\n## ${name}, ${profile}\n\n| Work | Lembra | Baseline | Ratio |\n|---|---|---|---|`);
      const rows = await (await import(`./${name}.mjs`))[name]({
        profile,
        folder: values.folder,
        large: !values.quick,
      });
      rows.forEach(show);
    }
  } finally {
    await stack?.stop();
  }
}
