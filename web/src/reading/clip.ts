import { blobOf, type Source } from '../files/source';

/** The mono samples of the audio file with this id. */
export interface Clip {
  id: number;
  content: Float32Array;
}

export const SAMPLE_RATE = 16_000;
/** The model's memory grows with the square of the length. */
export const MAX_SECONDS = 60;
/** wav2vec2's first frame takes 25 ms of sound. */
const MIN_SECONDS = 0.1;

export async function readClip(source?: Source): Promise<Clip> {
  if (!source) throw new Error('Open an audio file first.');
  const { id, name } = source;
  const decoding = new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(await blobOf(source).arrayBuffer());
  const buffer = await decoding.catch(() =>
    Promise.reject(new Error(`${name} is not audio that this browser can read.`)),
  );
  if (buffer.duration > MAX_SECONDS)
    throw new Error(`${name} lasts ${Math.ceil(buffer.duration)} seconds, and this page takes at most ${MAX_SECONDS}.`);
  if (buffer.duration < MIN_SECONDS)
    throw new Error(`${name} lasts ${Math.round(1000 * buffer.duration)} ms, which is too short to hold a word.`);

  const mixer = new OfflineAudioContext(1, buffer.length, SAMPLE_RATE);
  const sound = new AudioBufferSourceNode(mixer, { buffer });
  sound.connect(mixer.destination);
  sound.start();
  return { id, content: (await mixer.startRendering()).getChannelData(0) };
}
