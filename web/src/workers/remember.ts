/** Keeps the last value made, so that moving a slider does not read a file or build a model again. */
export function rememberLast<Value>(release?: (value: Value) => unknown) {
  let last: { key: string; value: Value } | undefined;
  return async (inputs: unknown[], make: () => Value | Promise<Value>): Promise<Value> => {
    const key = JSON.stringify(inputs);
    if (last?.key === key) return last.value;
    if (last) await release?.(last.value);
    last = undefined;
    last = { key, value: await make() };
    return last.value;
  };
}
