import type { ComponentChildren, Ref } from 'preact';
import { currentLink } from '../state/address';
import { CopyButton } from './copy';

interface Parent {
  children?: ComponentChildren;
}

export function Intro({ title, children, aside }: Parent & { title: string; aside?: ComponentChildren }) {
  return (
    <div class="intro">
      <div>
        <div class="title">
          <h1>{title}</h1>
          <CopyButton text={currentLink}>Copy link</CopyButton>
        </div>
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
