import { useState } from 'preact/hooks';
import { Card, Scroller } from './layout';

/** Splitting by this leaves comments, strings and keywords at the odd positions. */
const SYNTAX = /(\/\/.*|'(?:\\.|[^'\\\n])*'|(?<!\.)\b(?:import|from|const|await|new|using|for|of)\b)/;
const classOf = (part: string) => ({ '/': 'comment', "'": 'string' })[part[0]] ?? 'keyword';

export function Code({ code }: { code: string }) {
  const [copied, setCopied] = useState('');
  const copy = () => navigator.clipboard.writeText(code).then(() => setCopied(code));
  const button = navigator.clipboard && (
    <button type="button" onClick={copy}>
      {copied === code ? 'Copied' : 'Copy'}
    </button>
  );
  return (
    <Card title="The code" aside={button}>
      <Scroller label="Source">
        <pre>{code.split(SYNTAX).map((part, i) => (i % 2 ? <span class={classOf(part)}>{part}</span> : part))}</pre>
      </Scroller>
    </Card>
  );
}
