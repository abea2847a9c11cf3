import { useEffect, useState } from 'preact/hooks';

const STEP_MILLISECONDS = 750;

/** A position among `steps` steps, which rests at the end until the user moves it. */
export function usePlayer(steps: number) {
  const [position, setPosition] = useState(Infinity);
  const [started, setStarted] = useState(false);
  const step = Math.min(position, steps);
  const playing = started && step < steps;
  const moveTo = (next: number) => setPosition(next < steps ? next : Infinity);
  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => moveTo(step + 1), STEP_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [playing, step]);

  function toggle() {
    if (step === steps) moveTo(1);
    setStarted(!playing);
  }
  function seek(next: number) {
    setStarted(false);
    moveTo(next);
  }
  return { step, steps, playing, toggle, seek };
}

export function Player({ step, steps, playing, toggle, seek }: ReturnType<typeof usePlayer>) {
  return (
    <div class="player">
      <button type="button" class="primary" onClick={toggle}>
        <svg viewBox="0 0 10 10" aria-hidden="true">
          <path d={playing ? 'M1 0h3v10H1zM6 0h3v10H6z' : 'M1 0l9 5-9 5z'} />
        </svg>
        {playing ? 'Pause' : 'Play'}
      </button>
      <input
        type="range"
        aria-label="Step"
        min={0}
        max={steps}
        value={step}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <span>
        {step} / {steps}
      </span>
    </div>
  );
}
