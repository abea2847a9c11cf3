// Forced alignment of long recordings, at 50 frames a second.
import { CtcDecoder, memoryUsage } from 'beamkit';
import { duration, mebibytes, printTable, race } from './measure.mjs';
import { LABELS, randomWords, recordingOf } from './spoken-text.mjs';

const decoder = new CtcDecoder({ labels: LABELS, blank: 0 });
const hour = randomWords(13_000, 1);
const other = randomWords(2200, 2);
const [before, after] = [hour.slice(0, 5400), hour.slice(7600)];

const rows = [];
// The heap never shrinks, so the smallest comes first.
for (const [Recording, heard, written] of [
  ['10 minutes', other, other],
  ['An hour', hour, hour],
  ['An hour, with 10 minutes missing from the text', hour, [...before, ...after]],
  ['An hour, whose text has 10 minutes more', hour, [...hour.slice(0, 5400), ...other, ...hour.slice(5400)]],
  ['An hour, with 10 minutes of another text', hour, [...before, ...other, ...after]],
]) {
  const { data } = recordingOf(heard);
  const text = written.join(' ');
  const { align } = await race({ align: () => decoder.align(data, text) }, { rounds: 3, slice: 1 });
  rows.push({
    Recording,
    Frames: (data.length / LABELS.length).toLocaleString('en'),
    Time: duration(align),
    Heap: mebibytes(memoryUsage().reserved),
  });
}
printTable('align', rows);
