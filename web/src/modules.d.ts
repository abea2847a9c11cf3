/** See vite.config.mjs. */
declare module '*.gz' {
  const text: string;
  export default text;
}
