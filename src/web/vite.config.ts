// biome-ignore-all lint/correctness/noNodejsModules: this file runs in the build, not in the browser
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';

const require = createRequire(import.meta.url);
const outDir = join(import.meta.dirname, '../../dist/web');

/** The fonts, character maps and decoders that PDF.js fetches by name. The version makes them safe to cache for good. */
const pdfData: Plugin = {
  name: 'pdf-data',
  writeBundle() {
    const manifest = require.resolve('pdfjs-dist/package.json');
    const target = join(outDir, 'assets', `pdfjs-${require(manifest).version}`);
    for (const folder of ['cmaps', 'iccs', 'standard_fonts', 'wasm']) {
      cpSync(join(dirname(manifest), folder), join(target, folder), { recursive: true });
    }
  },
};

const precompress: Plugin = {
  name: 'precompress',
  async closeBundle() {
    const names = readdirSync(join(outDir, 'assets')).filter((name) => /\.(m?js|css)$/.test(name));
    const params = { [constants.BROTLI_PARAM_QUALITY]: 9 };
    const compress = async (path: string) => {
      const bytes = readFileSync(path);
      writeFileSync(`${path}.br`, await promisify(brotliCompress)(bytes, { params }));
      writeFileSync(`${path}.gz`, await promisify(gzip)(bytes, { level: 9 }));
    };
    await Promise.all(names.map((name) => compress(join(outDir, 'assets', name))));
  },
};

export default defineConfig({
  plugins: [react(), pdfData, precompress],
  // The server puts each response's nonce in its place.
  html: { cspNonce: 'CSP_NONCE' },
  build: {
    outDir,
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 700,
    reportCompressedSize: false,
    // One file for all that the first page needs, which otherwise comes in dozens that compress badly.
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: 'first', tags: ['$initial'] }] } } },
  },
});
