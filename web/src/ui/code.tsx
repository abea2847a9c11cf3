import { CopyButton, download } from './copy';
import { Card, Scroller } from './layout';
import { DATA_FILE, type Program, toJson } from './program';

/** The site serves the package that it was built with; see vite.config.mjs. */
export const INSTALL_COMMAND = `npm install ${new URL(import.meta.env.TARBALL, location.href)}`;

/** Splitting by this leaves comments, strings and keywords at the odd positions. */
const SYNTAX =
  /(\/\/ .*|'(?:\\.|[^'\\\n])*'|(?<!\.)\b(?:import|from|with|const|async|await|new|for|of|function|return|try|catch)\b)/;
const classOf = (part: string) => ({ '/': 'comment', "'": 'string' })[part[0]] ?? 'keyword';

export function Code({ code, data, module }: Program & { module?: { name: string; text: string } }) {
  const file = data ? DATA_FILE : module?.name;
  const buttons = (
    <div class="buttons">
      {file && (
        <button type="button" class="small" onClick={() => download(file, module?.text ?? toJson(data))}>
          Download {file}
        </button>
      )}
      <CopyButton text={() => code}>Copy</CopyButton>
    </div>
  );
  return (
    <Card title="The code" aside={buttons}>
      <Scroller label="Source">
        <pre>{code.split(SYNTAX).map((part, i) => (i % 2 ? <span class={classOf(part)}>{part}</span> : part))}</pre>
      </Scroller>
      <small>
        To run it, save it as <code>demo.mjs</code>
        {file && (
          <>
            {' '}
            beside <code>{file}</code>
          </>
        )}
        , then:{' '}
        <code>
          {INSTALL_COMMAND}
          {code.includes("from '@huggingface/transformers'") && ' @huggingface/transformers'} && node demo.mjs
        </code>
      </small>
    </Card>
  );
}
