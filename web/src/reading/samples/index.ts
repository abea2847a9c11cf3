// README.md describes the samples and their format.
import type { Matrix } from '../../files/matrix';
import stored from './ocr.json.gz';

export type SampleName = 'prose' | 'dates' | 'amounts' | 'plates';
type Stored = { labels: string[] } & Record<SampleName, { truth: string; frames: number[][] }[]>;

const samples: Stored = JSON.parse(stored);
export const SAMPLE_LABELS = samples.labels;

function expand(frames: number[][]): Matrix {
  const width = SAMPLE_LABELS.length;
  const data = new Float32Array(frames.length * width);
  for (const [frame, [others, ...pairs]] of frames.entries()) {
    const row = data.subarray(frame * width, (frame + 1) * width).fill(others);
    for (let i = 0; i < pairs.length; i += 2) row[pairs[i]] = pairs[i + 1];
  }
  return { data, dims: [frames.length, width] };
}

export const sampleLines = (name: SampleName) =>
  samples[name].map(({ truth, frames }) => ({ truth, scores: expand(frames) }));
