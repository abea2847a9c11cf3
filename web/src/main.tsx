import '@fontsource-variable/inter';
import './styles/page.css';
import './styles/messages.css';
import './styles/controls.css';
import './styles/charts.css';
import { render } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import icon from '../icon.svg';
import { Playground } from './playground/playground';
import { Reading } from './reading/reading';
import { Speed } from './speed/speed';
import { Translate } from './translate/translate';

const VIEWS = [
  { hash: '#playground', name: 'Playground', View: Playground },
  { hash: '#speech-and-ocr', name: 'Speech and OCR', View: Reading },
  { hash: '#translate', name: 'Translate', View: Translate },
  { hash: '#speed', name: 'Speed', View: Speed },
];

const viewInAddress = () => VIEWS.find((view) => view.hash === location.hash) ?? VIEWS[0];

function App() {
  const [current, setCurrent] = useState(viewInAddress);
  // A view starts when it is first opened, and then keeps its state.
  const opened = useRef(new Set<string>()).current.add(current.hash);
  useEffect(() => addEventListener('hashchange', () => setCurrent(viewInAddress())), []);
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
            <a key={view.hash} href={view.hash} aria-current={view === current ? 'page' : undefined}>
              {view.name}
            </a>
          ))}
        </nav>
        <code>npm install beamkit</code>
      </header>
      <main>
        {VIEWS.map(({ hash, View }) => (
          <div key={hash} class="view" hidden={hash !== current.hash}>
            {opened.has(hash) && <View />}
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
