// Requests to a chat model, by kind of task. A model wrote the texts for this benchmark.
const LETTER = `Thank you for you're letter of last week. We has looked at the plans for the new garden, and we think that the pond is to close to the old oak tree. The roots would be damaged by the digging, and the leafs would fall into the water every autumn. Could you move it about three metres towards the south wall? The rest of the design look very good to us, and we would like the work to begin in the first week of April.`;
const NOTICE = `The library will be closed on Monday because the heating system need to be replaced. Books that is due on that day can be returned on Tuesday without a fine. The children's reading hour will moved to the town hall, and it will start at the usual time. We are sorry for any inconvenience, and we thanks you for your patience while the work is being done.`;
const HARBOUR = `The town council voted on Tuesday to rebuild the harbour wall, which was badly damaged by a storm in January. The work will cost about four million euros and is expected to take eighteen months. Half of the money will come from the regional government, and the rest will be raised through higher mooring fees. Local fishermen have welcomed the decision, but they say that the higher fees will hurt small boats the most. The mayor has promised to review the fees once the work is finished. During the repairs, the ferry to the islands will leave from the north pier.`;
const BEES = `Researchers at the university have found that bees in cities visit a wider range of flowers than bees in the countryside. The team followed twenty hives for two summers and analysed the pollen that the bees brought back. City bees collected pollen from more than sixty kinds of plants, mostly in private gardens and parks. Country bees relied on fewer than twenty kinds, because large fields offer only one crop at a time. The researchers recommend that farmers plant strips of wild flowers along the edges of their fields.`;

const PYTHON = `def average_price(items):
    total = 0
    count = 0
    for item in items:
        if item["price"] is not None:
            total += item["price"]
            count += 1
    if count == 0:
        return 0
    return total / count`;
const JAVASCRIPT = `function countWords(text) {
  const counts = new Map();
  for (const word of text.toLowerCase().split(' ')) {
    counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return counts;
}`;

const ORDERS = [
  'Maria Okafor of 14 Mill Lane, Leeds, ordered 3 blue desk lamps. Her email is maria.okafor@example.com.',
  'Please send 12 ceramic flower pots to Tom Berger, 8 Harbour Road, Bristol (tom.berger@example.org).',
];
const text = { type: 'string' };
const properties = {
  customer_name: text,
  email_address: text,
  street: text,
  city: text,
  product: text,
  quantity: { type: 'integer' },
};
export const ORDER_SCHEMA = {
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
};

export const REQUESTS = {
  Editing: [LETTER, NOTICE].map((given) => `Fix the grammar and spelling of this text:\n\n${given}`),
  Summaries: [HARBOUR, BEES].map((given) => `Summarize this article:\n\n${given}`),
  Code: [
    `Add a docstring to this function:\n\n${PYTHON}`,
    `Rename counts to frequencies in this function:\n\n${JAVASCRIPT}`,
  ],
  'Free text': ['Write a short story about a lighthouse keeper.', 'Why is the sky blue, and why are sunsets red?'],
  'JSON under a grammar': ORDERS.map((given) => `Give this order as JSON:\n\n${given}`),
};
