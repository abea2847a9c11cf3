import type { ComponentChildren, Ref } from 'preact';
import type { Problem } from '../workers/protocol';

interface Parent {
  children?: ComponentChildren;
}

export function Intro({ title, children, aside }: Parent & { title: string; aside?: ComponentChildren }) {
  return (
    <div class="intro">
      <div>
        <h1>{title}</h1>
        <p>{children}</p>
      </div>
      {aside}
    </div>
  );
}

export function Card(props: Parent & { title: string; aside?: ComponentChildren; tone?: string }) {
  return (
    <section class="card" aria-label={props.title} data-tone={props.tone}>
      <div class="card-head">
        <h2>{props.title}</h2>
        {props.aside}
      </div>
      {props.children}
    </section>
  );
}

/** Content that may be wider than the page. */
export function Scroller({ label, children, element }: Parent & { label: string; element?: Ref<HTMLElement> }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard can only scroll what it can focus
    <section class="scroller" aria-label={label} tabIndex={0} ref={element}>
      {children}
    </section>
  );
}

export function Alert({ problem }: { problem?: Problem }) {
  if (!problem) return null;
  const { message, excerpt } = problem;
  return (
    <div class="alert" role="alert">
      <p>{message}</p>
      {excerpt && (
        <p class="excerpt">
          {excerpt.cells.map((cell, index) => (index === excerpt.bad ? <mark>{cell}</mark> : <span>{cell}</span>))}
        </p>
      )}
    </div>
  );
}

/** Announces a job that takes long enough to notice; the style sheet hides it at first. */
export function Working({ busy }: { busy?: boolean }) {
  return busy ? <p class="working">Working…</p> : null;
}
