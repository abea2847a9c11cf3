// The package's errors name its options. A visitor sees controls instead.
import { asProblem, type Problem, ProblemError } from './protocol';

/** For each option, the label of the control that sets it. */
export type Controls = Record<string, string>;

/** An error in the words of the page, placed at the first control that it names. */
export function inPageTerms(error: unknown, controls: Controls): Problem {
  const problem = asProblem(error);
  if (error instanceof ProblemError) return problem;
  let at: string | undefined;
  // What stands in quotation marks is the user's own text.
  const names = new RegExp(`"(?:\\\\.|[^"])*"|\\b(${Object.keys(controls).join('|')})\\b(?:\\[(\\d+)\\])?`, 'g');
  const message = problem.message.replace(names, (match, option?: string, index?: string) => {
    if (!option) return match;
    at ??= controls[option];
    return `${index ? `entry ${Number(index) + 1} of ` : ''}“${controls[option]}”`;
  });
  return { message: message.replace(/^entry /, 'Entry ').replace(/(?<![.?])$/, '.'), at };
}

/** Runs `work`, and places its failure at a control. */
export async function blaming<Value>(at: string, work: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    throw new ProblemError({ ...asProblem(error), at });
  }
}
