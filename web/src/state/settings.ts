// A view's settings: their defaults, and how each is written in a link. What a link gets wrong keeps its default.
import { useCallback, useLayoutEffect, useState } from 'preact/hooks';
import { KINDS } from '../files/kinds';
import { newSource, type Source } from '../files/source';
import { savedSettings, saveSettings } from './address';

interface Setting<Value> {
  initial: Value;
  parse(text: string): Value | undefined;
  print?(value: Value, maxLength: number): string;
}

export type Values<Settings> = { [Key in keyof Settings]: Settings[Key] extends Setting<infer Value> ? Value : never };

const MAX_TEXT_IN_LINK = 4000;

export const text = (initial = ''): Setting<string> => ({ initial, parse: (text) => text });

export const oneOf = <Key extends string>(options: Record<Key, string>, initial: NoInfer<Key>): Setting<Key> => ({
  initial,
  parse: (text) => (Object.hasOwn(options, text) ? (text as Key) : undefined),
});

export interface Range {
  min: number;
  max: number;
  step?: number;
}

/** Without an initial value, the package chooses one. */
export function ranged<Initial extends number | undefined>(
  initial: Initial,
  range: Range,
): Setting<number | Initial> & { range: Range } {
  const fits = (value: number) => value >= range.min && value <= range.max && (range.step || Number.isInteger(value));
  return { initial, range, parse: (text) => (text && fits(Number(text)) ? Number(text) : undefined) };
}

export const source = <Initial extends Source | undefined>(initial: Initial): Setting<Source | Initial> => ({
  initial,
  print(value, maxLength) {
    const { name, content, layout } = value as Source;
    return JSON.stringify({
      name,
      layout,
      text: typeof content === 'string' && content.length <= maxLength ? content : undefined,
    });
  },
  parse(json) {
    try {
      const { name, layout, text } = JSON.parse(json);
      const kind = Object.hasOwn(KINDS.steps, layout?.kind) ? layout.kind : undefined;
      return newSource(String(name), typeof text === 'string' ? text : undefined, { ...layout, kind });
    } catch {
      return undefined;
    }
  },
});

/** A view's settings, and a function that changes some of them. They survive a reload, and the address links to them. */
export function useSettings<Settings extends Record<string, Setting<unknown>>>(view: string, settings: Settings) {
  const [values, setValues] = useState(() => {
    const saved = savedSettings(view);
    const entries = Object.entries(settings).map(([key, { initial, parse }]) => [
      key,
      (saved.has(key) ? parse(saved.get(key) as string) : undefined) ?? initial,
    ]);
    return Object.fromEntries(entries) as Values<Settings>;
  });
  useLayoutEffect(() => {
    const changed = Object.entries(settings).filter(([key, { initial }]) => values[key] !== initial);
    const query = (maxLength: number) =>
      String(new URLSearchParams(changed.map(([key, { print = String }]) => [key, print(values[key], maxLength)])));
    saveSettings(view, { link: query(MAX_TEXT_IN_LINK), whole: query(Infinity) });
  }, [values]);

  const set = useCallback((some: Partial<Values<Settings>>) => setValues((all) => ({ ...all, ...some })), []);
  /** The props that tie a control to a setting. */
  const bind = <Key extends keyof Settings>(key: Key) => ({
    ...((settings[key] as { range?: Range }).range as Settings[Key] extends { range: Range } ? Range : object),
    value: values[key],
    onChange: (value: Values<Settings>[Key]) => set({ [key]: value } as Partial<Values<Settings>>),
  });
  return { values, set, bind };
}
