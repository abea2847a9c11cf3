import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

// Unpacked at build time, because web servers disagree on whether a .gz file arrives compressed.
const gzippedText = () => ({
  name: 'gzipped-text',
  load: (id) => (id.endsWith('.gz') ? `export default ${JSON.stringify(String(gunzipSync(readFileSync(id))))}` : null),
});

export default {
  base: './',
  appType: 'mpa',
  plugins: [gzippedText()],
  worker: { format: 'es', plugins: () => [gzippedText()] },
  // The models run on the processor, and ONNX Runtime is half the size without WebGPU.
  resolve: { alias: { 'onnxruntime-web/webgpu': 'onnxruntime-web/wasm' } },
};
