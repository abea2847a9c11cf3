// Loading Transformers.js models, in a worker.
import { env, type ProgressInfo } from '@huggingface/transformers';
import { shorten } from '../ui/format';

export interface ModelChoice {
  /** A name on the Hugging Face hub, or the path of a folder on this site. */
  name: string;
  dtype: 'q8' | 'fp32';
}

export interface Download {
  loaded: number;
  total: number;
}

type LoadOptions = { dtype: ModelChoice['dtype']; progress_callback(info: ProgressInfo): void };

// Transformers.js points ONNX Runtime at a CDN. Left alone, it loads the copy that is bundled with this site.
if (env.backends.onnx.wasm) env.backends.onnx.wasm.wasmPaths = undefined;

export async function loadModel<Model>(
  { name, dtype }: ModelChoice,
  report: (progress: { download: Download }) => void,
  load: (name: string, options: LoadOptions) => Promise<Model>,
): Promise<Model> {
  const id = name.trim().replace(/^https:\/\/huggingface\.co\/|\/$/g, '');
  if (id === '') throw new Error('Name a model first.');
  env.allowLocalModels = /^\/[^/]/.test(id);
  env.allowRemoteModels = !env.allowLocalModels;
  // A folder's files may change under the same name.
  env.useBrowserCache = env.allowRemoteModels && 'caches' in self;
  report({ download: { loaded: 0, total: 0 } });
  try {
    return await load(id, {
      dtype,
      progress_callback(info) {
        if (info.status === 'progress_total') report({ download: { loaded: info.loaded, total: info.total } });
      },
    });
  } catch (error) {
    const cause = String((error as Error).message ?? error).replace(/^`local_files_only.* and file/, 'A file');
    throw new Error(`Could not load ${id}. Check its name, its weights and your connection. (${shorten(cause, 200)})`);
  }
}
