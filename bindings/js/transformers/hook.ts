// Whisper overrides `generate` and calls `super.generate`, also from its timestamp loop, so the search
// goes in at the base class. Models that were not opted in pass straight through.
import type { Generation } from '../index.js';
import type { Call, GenerationConfig, Model } from './library.js';
import { search } from './search.js';
import { callConfig, needsSearch } from './settings.js';

/** Travels with a call's options, through the pipeline, to see the search that it leads to. */
export interface Observer {
  configure(config: GenerationConfig): void;
  receive(results: Generation[][]): void;
}

export const OBSERVER = Symbol('beamkit observer');

export const enabledModels = new WeakSet<Model>();
const hookedClasses = new WeakSet<object>();

export function installHook(model: Model): void {
  let base = model;
  for (let level = model; level; level = Object.getPrototypeOf(level)) {
    if (Object.hasOwn(level, 'generate')) base = level;
  }
  if (hookedClasses.has(base)) return;
  hookedClasses.add(base);

  const original = base.generate;
  base.generate = async function (this: Model, call: Call & { [OBSERVER]?: Observer }) {
    const observer = call?.[OBSERVER];
    if (!observer && !enabledModels.has(this)) return original.call(this, call);
    const config = callConfig(this, call);
    if (!observer && !needsSearch(config)) return original.call(this, call);
    observer?.configure(config);
    const { results, output } = await search(this, config, call);
    observer?.receive(results);
    return output;
  };
}
