import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';

const CONFIRM_MILLISECONDS = 1500;

export function CopyButton({ text, children }: { text(): string; children: ComponentChildren }) {
  const [outcome, setOutcome] = useState('');
  async function copy() {
    setOutcome(
      await navigator.clipboard.writeText(text()).then(
        () => 'Copied',
        () => 'Not allowed',
      ),
    );
    setTimeout(() => setOutcome(''), CONFIRM_MILLISECONDS);
  }
  // A page that is not served securely has no clipboard.
  if (!navigator.clipboard) return null;
  return (
    <button type="button" class="small" onClick={copy}>
      {outcome || children}
    </button>
  );
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
