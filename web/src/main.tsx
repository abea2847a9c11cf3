import '@fontsource-variable/inter';
import './styles/page.css';
import './styles/messages.css';
import './styles/controls.css';
import './styles/tables.css';
import './styles/search.css';
import './styles/results.css';
import { render } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import icon from '../icon.svg';
import { Chat } from './chat/chat';
import { Playground } from './playground/playground';
import { Reading } from './reading/reading';
import { Speed } from './speed/speed';
import { onNavigation, openView } from './state/address';
import { Translate } from './translate/translate';
import { INSTALL_COMMAND } from './ui/code';
import { CopyButton } from './ui/copy';

const VIEWS = [
  { id: 'playground', name: 'Playground', View: Playground },
  { id: 'speech-and-ocr', name: 'Speech and OCR', View: Reading },
  { id: 'translate', name: 'Translate', View: Translate },
  { id: 'json', name: 'JSON', View: Chat },
  { id: 'speed', name: 'Speed', View: Speed },
];

const viewInAddress = () => VIEWS.find(({ id }) => id === openView()) ?? VIEWS[0];

function App() {
  // A view starts when it is first opened, and then keeps its state. A link with settings starts it afresh.
  const [starts, setStarts] = useState({ [viewInAddress().id]: 0 });
  const current = viewInAddress();
  useLayoutEffect(() => {
    onNavigation((isLink) => {
      const { id } = viewInAddress();
      setStarts((starts) => ({ ...starts, [id]: (starts[id] ?? 0) + Number(isLink) }));
    });
  }, []);
  useEffect(() => {
    document.title = `${current.name} · beamkit`;
  }, [current]);

  return (
    <>
      <header class="masthead">
        <span class="brand">
          <img src={icon} alt="" width="28" height="28" /> beamkit
        </span>
        <nav aria-label="Views">
          {VIEWS.map((view) => (
            <a key={view.id} href={`#${view.id}`} aria-current={view === current ? 'page' : undefined}>
              {view.name}
            </a>
          ))}
        </nav>
        <div class="install">
          <code title={INSTALL_COMMAND}>{INSTALL_COMMAND}</code>
          <CopyButton text={() => INSTALL_COMMAND}>Copy</CopyButton>
        </div>
      </header>
      <main>
        {VIEWS.map(({ id, View }) => (
          <div key={id} class="view" hidden={id !== current.id}>
            {id in starts && <View key={starts[id]} view={id} />}
          </div>
        ))}
      </main>
      <footer>Everything runs in this browser. Your files and text are never uploaded.</footer>
    </>
  );
}

// A file dropped beside its target would otherwise replace the page.
for (const type of ['dragover', 'drop'] as const) {
  addEventListener(type, (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
}
render(<App />, document.getElementById('app') as HTMLElement);
