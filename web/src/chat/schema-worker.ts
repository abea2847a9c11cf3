// Checks the schema as it is typed, without a model.
import type { Source } from '../files/source';
import { serve } from '../workers/protocol';
import { grammarOf } from './schema';

serve(async (schema: Source) => (await grammarOf(schema)).dispose());
