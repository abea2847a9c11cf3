interface Props {
  action: string;
  busy?: boolean;
  onRun(): void;
  onCancel(): void;
}

/** One button starts and cancels, so that the keyboard's focus stays put. */
export function RunButton({ action, busy, onRun, onCancel }: Props) {
  function press({ detail: clicks }: MouseEvent) {
    // The second half of a double click would undo the first.
    if (clicks < 2) (busy ? onCancel : onRun)();
  }
  return (
    <button type="button" class={busy ? 'large' : 'large primary'} onClick={press}>
      {busy ? 'Cancel' : action}
    </button>
  );
}
