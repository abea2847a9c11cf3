// What the page says about its own state.
import { type ComponentChildren, createContext } from 'preact';
import { useContext, useEffect, useRef } from 'preact/hooks';
import type { Problem } from '../workers/protocol';

/** A view's current problem, which the control that it names shows. */
export const Problems = createContext<Problem | undefined>(undefined);

/** Changes the settings as an answer to a question says. */
export const Answering = createContext((_change: object) => {});

export function useProblemAt(label?: string): Problem | undefined {
  const problem = useContext(Problems);
  return problem?.at === label ? problem : undefined;
}

/** An error, or a question with its answers. It scrolls into sight if it appears out of it. */
export function Alert({ problem }: { problem?: Problem }) {
  const answer = useContext(Answering);
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    element.current?.scrollIntoView({ block: 'nearest' });
  }, [problem?.message]);
  if (!problem) return null;
  const { message, excerpt, answers } = problem;
  return (
    <div class={answers ? 'alert question' : 'alert'} role="alert" ref={element}>
      <p>{message}</p>
      {excerpt && (
        <p class="excerpt">
          {excerpt.cells.map((cell, index) => (index === excerpt.bad ? <mark>{cell}</mark> : <span>{cell}</span>))}
        </p>
      )}
      {answers && (
        <div class="buttons">
          {answers.map(({ label, change }) => (
            <button type="button" onClick={() => answer(change)}>
              {label}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}

/** Results that follow the controls. If new ones take long enough to notice, the style sheet fades the old. */
export function Live({ busy, children }: { busy?: boolean; children: ComponentChildren }) {
  return (
    <>
      {busy && <p class="working">Working…</p>}
      <div class="stack live" aria-busy={busy}>
        {children}
      </div>
    </>
  );
}

/** Results that wait for the button named `action`, marked once they no longer belong to the controls. */
export function Dated({
  outdated,
  action,
  children,
}: {
  outdated: boolean;
  action: string;
  children: ComponentChildren;
}) {
  return (
    <div class={outdated ? 'stack outdated' : 'stack'}>
      {outdated && (
        <p class="notice" role="status">
          These results are from before your last change. Press “{action}” to update them.
        </p>
      )}
      {children}
    </div>
  );
}
