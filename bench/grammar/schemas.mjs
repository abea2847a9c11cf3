// Schemas written for the benchmark, each with one instance.
const string = { type: 'string' };
const object = (properties) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const listOf = (items, more) => ({ type: 'array', items, ...more });
const integer = (minimum, maximum) => ({ type: 'integer', minimum, maximum });

const address = object({ street: string, city: string, country: { enum: ['DE', 'FR', 'GB', 'US'] } });
const call = (name, parameters) => object({ name: { const: name }, arguments: object(parameters) });

export const CASES = {
  sentiment: {
    schema: object({ reasoning: string, label: { enum: ['positive', 'neutral', 'negative'] } }),
    instance: {
      reasoning: 'The reviewer likes the screen, but says twice that the battery is too weak.',
      label: 'negative',
    },
  },
  invoice: {
    schema: object({
      customer: object({ name: string, address }),
      lines: listOf(object({ item: string, quantity: integer(1, 999), price: { type: 'number', minimum: 0 } }), {
        minItems: 1,
      }),
      paid: { type: 'boolean' },
    }),
    instance: {
      customer: { name: 'Northern Tools', address: { street: '12 Mill Lane', city: 'Leeds', country: 'GB' } },
      lines: [
        { item: 'Claw hammer', quantity: 12, price: 8.5 },
        { item: 'Box of nails', quantity: 40, price: 2.25 },
      ],
      paid: false,
    },
  },
  'tool call': {
    schema: {
      anyOf: [
        call('get_weather', { city: string, days: integer(1, 14) }),
        call('search', { query: string, limit: integer(1, 50) }),
        call('send_message', { to: string, subject: string, body: string }),
      ],
    },
    instance: {
      name: 'send_message',
      arguments: { to: 'the team', subject: 'Lunch', body: 'We meet at noon, by the door.' },
    },
  },
  article: {
    schema: object({
      title: { type: 'string', minLength: 5, maxLength: 80 },
      summary: { type: 'string', maxLength: 400 },
      tags: listOf({ type: 'string', maxLength: 20 }, { maxItems: 5 }),
    }),
    instance: {
      title: 'Why bridges hum in the wind',
      summary: 'Air that passes a railing sheds small whirls, and at the right speed they make the whole deck ring.',
      tags: ['physics', 'engineering'],
    },
  },
  outline: {
    schema: {
      $defs: { node: object({ title: string, children: listOf({ $ref: '#/$defs/node' }) }) },
      $ref: '#/$defs/node',
    },
    instance: {
      title: 'Plan',
      children: [
        { title: 'Design', children: [{ title: 'Sketches', children: [] }] },
        { title: 'Build', children: [] },
      ],
    },
  },
  settings: {
    schema: {
      type: 'object',
      properties: {
        ...Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`feature_${n}`, { type: 'boolean' }])),
        labels: { type: 'object', additionalProperties: string },
      },
      additionalProperties: false,
    },
    instance: { feature_2: true, feature_11: false, feature_27: true, labels: { team: 'search', stage: 'beta' } },
  },
  booking: {
    schema: object({
      reference: { type: 'string', pattern: '^[A-Z]{3}-[0-9]{4}$' },
      email: { type: 'string', format: 'email' },
      arrival: { type: 'string', format: 'date' },
      guests: integer(1, 8),
    }),
    instance: { reference: 'KLM-2041', email: 'guest@example.com', arrival: '2025-03-14', guests: 2 },
  },
};

/** On one line, with a space after each colon and comma, as models mostly write JSON. */
export const textOf = (instance) => JSON.stringify(instance, null, 1).replace(/,\n */g, ', ').replace(/\n */g, '');
