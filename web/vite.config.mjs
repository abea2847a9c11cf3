import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';

const manifest = fileURLToPath(import.meta.resolve('beamkit/package.json'));
const { name, version } = JSON.parse(readFileSync(manifest, 'utf8'));

// Unpacked at build time, because web servers disagree on whether a .gz file arrives compressed.
const gzippedText = () => ({
  name: 'gzipped-text',
  load: (id) => (id.endsWith('.gz') ? `export default ${JSON.stringify(String(gunzipSync(readFileSync(id))))}` : null),
});

// The site serves the package that it was built with, so its install command works wherever it is hosted.
const packageTarball = () => ({
  name: 'package-tarball',
  writeBundle({ dir }) {
    const env = { ...process.env, npm_config_pack_destination: dir };
    execSync('npm pack --ignore-scripts --loglevel error', { cwd: dirname(manifest), env });
  },
});

export default {
  base: './',
  appType: 'mpa',
  define: { 'import.meta.env.TARBALL': JSON.stringify(`${name}-${version}.tgz`) },
  plugins: [gzippedText(), packageTarball()],
  worker: { format: 'es', plugins: () => [gzippedText()] },
  // The models run on the processor, and ONNX Runtime is half the size without WebGPU.
  resolve: { alias: { 'onnxruntime-web/webgpu': 'onnxruntime-web/wasm' } },
};
