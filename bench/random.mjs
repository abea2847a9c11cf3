/** Repeatable uniform numbers in (0, 1), for benchmarks and tests. */
export function seededRandom(seed) {
  let counter = Math.imul(seed, 0x632be5ab);
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    const once = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
    return (((twice ^ (twice >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  };
}

export const gaussian = (random) => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
