import assert from 'node:assert/strict';
import test from 'node:test';
import { toWebVtt } from '../../examples/subtitles/cues.mjs';

const timed = (text, first = 0) =>
  text.split(' ').map((written, at) => ({ written, start: first + at / 4, end: first + at / 4 + 0.2 }));

test("the subtitles example cuts at sentences and pauses, and keeps a user's text as text", () => {
  const words = [...timed('Dr. Lee said <b>no</b>. R&D --> out'), ...timed('An hour later', 3600)];
  assert.equal(
    toWebVtt(words),
    `WEBVTT

00:00:00.000 --> 00:00:01.000
Dr. Lee said &lt;b&gt;no&lt;/b&gt;.

00:00:01.000 --> 00:00:02.100
R&amp;D --&gt; out

01:00:00.000 --> 01:00:01.100
An hour later
`,
  );
});

test('no subtitle has more than two lines of 42 characters', () => {
  const text = Array(60).fill('words').join(' ');
  const cues = toWebVtt(timed(text)).trim().split('\n\n').slice(1);
  const lines = cues.map((cue) => cue.split('\n').slice(1));
  assert.ok(lines.every((own) => own.length <= 2 && own.every((line) => line.length <= 42)));
  assert.equal(lines.flat().join(' '), text);
});
