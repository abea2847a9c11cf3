// Writing the code that a view shows. It must run as it is, and print what the view shows.

export interface Program {
  code: string;
  /** Values too large to write in the code, which reads them from DATA_FILE. */
  data?: Record<string, unknown>;
}

export const DATA_FILE = 'data.json';
const MAX_VALUES_IN_CODE = 200;
const MAX_VALUES_IN_ROW = 40;
const MAX_TEXT_IN_CODE = 600;
const MAX_OPTIONS_IN_LINE = 80;

const isList = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || ArrayBuffer.isView(value);

/** The fewest digits that give the same float32. 1e999 is how JSON can say infinity. */
function float32(value: number, infinity: string): string {
  if (!Number.isFinite(value)) return (value < 0 ? '-' : '') + infinity;
  for (let digits = 6; ; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return String(short);
  }
}

/** A value as JavaScript source. */
export function literal(value: unknown): string {
  if (value instanceof Float32Array)
    return `[${Array.from(value, (number) => float32(number, 'Infinity')).join(', ')}]`;
  if (isList(value)) return `[${Array.from(value, literal).join(', ')}]`;
  if (typeof value !== 'string') return String(value);
  return `'${JSON.stringify(value).slice(1, -1).replaceAll("'", "\\'")}'`;
}

/** An object as source, without the options that are not set. `variables` are added as they are written. */
export function optionsLiteral(options: object, ...variables: (string | false | undefined)[]): string {
  const set = Object.entries(options).filter(([, value]) => value !== undefined && literal(value) !== '[]');
  const parts = [...variables.filter(Boolean), ...set.map(([name, value]) => `${name}: ${literal(value)}`)];
  return parts.join(', ').length < MAX_OPTIONS_IN_LINE ? `{ ${parts.join(', ')} }` : `{\n  ${parts.join(',\n  ')},\n}`;
}

export function toJson(value: unknown): string {
  if (value instanceof Float32Array) return `[${Array.from(value, (number) => float32(number, '1e999'))}]`;
  if (Array.isArray(value)) return `[${value.map(toJson)}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  return `{${Object.entries(value).map(([key, part]) => `${JSON.stringify(key)}:${toJson(part)}`)}}`;
}

function isLarge(value: unknown): boolean {
  if (!isList(value)) return String(value).length > MAX_TEXT_IN_CODE;
  if (!isList(value[0])) return value.length > MAX_VALUES_IN_ROW;
  return isList(value[0][0]) || value.length * value[0].length > MAX_VALUES_IN_CODE;
}

function declaration([name, value]: [string, unknown]): string {
  const isMatrix = Array.isArray(value) && isList(value[0]);
  return `const ${name} = ${isMatrix ? `[\n${value.map((row) => `  ${literal(row)},\n`).join('')}]` : literal(value)};`;
}

/** A program that defines `values` and then runs `body`. */
export function program(imports: string, values: Record<string, unknown>, body: string): Program {
  const entries = Object.entries(values).filter(([, value]) => value !== undefined);
  const large = entries.filter(([, value]) => isLarge(value));
  const definitions = entries.filter(([, value]) => !isLarge(value)).map(declaration);
  if (large.length === 0) return { code: [imports, definitions.join('\n'), body].filter(Boolean).join('\n\n') };
  const head = `${imports}\nimport data from './${DATA_FILE}' with { type: 'json' };`;
  definitions.unshift(`const { ${large.map(([name]) => name).join(', ')} } = data;`);
  return { code: [head, definitions.join('\n'), body].join('\n\n'), data: Object.fromEntries(large) };
}
