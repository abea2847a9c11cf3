// Reads the samples and links of the README and docs.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';
import { root } from '../../scripts/run.mjs';

const read = (page) => readFileSync(join(root, page), 'utf8');
const CODE_BLOCK = /^```([^\n]*)\n(.*?)^```/gms;

const docs = readdirSync(join(root, 'docs')).filter((name) => name.endsWith('.md'));
export const PAGES = ['README.md', ...docs.map((name) => `docs/${name}`)];

/** The code blocks of a page that are marked with exactly `mark`. */
export function samplesOf(page, mark) {
  const text = read(page);
  return [...text.matchAll(CODE_BLOCK)]
    .filter((block) => block[1] === mark)
    .map((block) => ({ line: text.slice(0, block.index).split('\n').length, code: block[2] }));
}

/** The comments that follow a call of console.log or of a plain function. Each states a line that the call prints. */
export function statedOutputs(code) {
  const outputs = [];
  const source = ts.createSourceFile('sample.mjs', code, ts.ScriptTarget.Latest);
  function visit(node) {
    ts.forEachChild(node, visit);
    if (!ts.isExpressionStatement(node) || !/^(await )?(console\.log|\w+)\(/.test(node.getText(source))) return;
    for (const { pos, end } of ts.getTrailingCommentRanges(code, node.end) ?? []) {
      outputs.push(code.slice(pos + '//'.length, end).trim());
    }
  }
  visit(source);
  return outputs;
}

export function assertStatedOutputs(code, printed) {
  const lines = printed.split('\n').map((line) => line.trim());
  for (const expected of statedOutputs(code)) {
    assert.ok(lines.includes(expected), `${expected} is not among:\n${lines.join('\n')}`);
    lines.splice(0, lines.indexOf(expected) + 1);
  }
}

const proseOf = (page) => read(page).replace(CODE_BLOCK, '');

/** The anchors that GitHub gives a page's headings, and those that the page sets itself. */
function anchorsOf(page) {
  const slug = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-');
  return Array.from(proseOf(page).matchAll(/^#+ (.*)|<a id="(.*?)"/gm), ([, heading, id]) => id ?? slug(heading));
}

export function brokenLinks(page) {
  const prose = proseOf(page).replace(/`[^`\n]*`/g, '');
  const broken = [...prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(root, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  return broken.map(([link]) => `${page}: ${link.slice(2, -1)}`);
}
