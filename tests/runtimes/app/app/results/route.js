import { run } from '../../imported.mjs';

export const GET = async () => new Response(await run());
