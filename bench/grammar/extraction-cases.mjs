// 48 short texts with known fields: four tasks, each with three wordings. All names and facts are made up.
import { z } from 'zod';
import { seededRandom } from '../random.mjs';

const random = seededRandom(7);
const pick = (list) => list[Math.floor(random() * list.length)];
const between = (least, most) => least + Math.floor(random() * (most - least + 1));
const person = () =>
  `${pick(['Anna', 'Tomas', 'Priya', 'Kofi', 'Mei', 'Lucas', 'Sofia', 'Omar'])} ${pick(['Berg', 'Okafor', 'Silva', 'Novak', 'Tanaka', 'Dubois'])}`;
const city = () => pick(['Lisbon', 'Oslo', 'Nairobi', 'Osaka', 'Denver', 'Cape Town', 'Prague']);
const spoken = (date) => new Date(date).toLocaleDateString('en-US', { dateStyle: 'long', timeZone: 'UTC' });

const TASKS = [
  {
    schema: z.object({ name: z.string(), age: z.int().min(0).max(120), city: z.string(), job: z.string() }),
    draw: () => ({
      name: person(),
      age: between(21, 68),
      city: city(),
      job: pick(['nurse', 'pilot', 'baker', 'teacher', 'plumber']),
    }),
    wordings: [
      (f) => `${f.name} is a ${f.age}-year-old ${f.job} who lives in ${f.city}.`,
      (f) => `After years in ${f.city}, ${f.name}, ${f.age}, still enjoys being a ${f.job}.`,
      (f) => `Hi, I'm ${f.name}. I work as a ${f.job} here in ${f.city}, and I just turned ${f.age}.`,
    ],
  },
  {
    schema: z.object({
      customer: z.string(),
      email: z.email(),
      size: z.enum(['small', 'medium', 'large']),
      quantity: z.int().min(1).max(99),
    }),
    draw() {
      const customer = person();
      const email = `${customer.toLowerCase().replace(' ', '.')}@example.com`;
      return { customer, email, size: pick(['small', 'medium', 'large']), quantity: between(2, 30) };
    },
    wordings: [
      (f) => `This is ${f.customer} (${f.email}). Please send me ${f.quantity} shirts in size ${f.size}.`,
      (f) => `${f.quantity} ${f.size} jackets for ${f.customer}, please. The receipt goes to ${f.email}.`,
      (f) =>
        `Could I get the ${f.size} hoodie? I need ${f.quantity} of them. Write to ${f.email}. Thanks, ${f.customer}`,
    ],
  },
  {
    schema: z.object({ host: z.string(), date: z.iso.date(), city: z.string(), guests: z.int().min(0) }),
    draw: () => ({
      host: person(),
      date: `2025-0${between(1, 9)}-${between(10, 28)}`,
      city: city(),
      guests: between(5, 200),
    }),
    wordings: [
      (f) => `${f.host} is hosting a dinner for ${f.guests} guests in ${f.city} on ${spoken(f.date)}.`,
      (f) => `On ${f.date}, ${f.guests} guests will come to ${f.city} for a party given by ${f.host}.`,
      (f) => `Save the date: ${spoken(f.date)}, ${f.city}. Your host, ${f.host}, expects ${f.guests} people.`,
    ],
  },
  {
    schema: z.object({
      product: z.string(),
      price: z.number().min(0),
      colors: z.array(z.string()),
      in_stock: z.boolean(),
    }),
    draw: () => ({
      product: pick(['desk lamp', 'kettle', 'backpack', 'umbrella', 'office chair']),
      price: between(9, 150) + pick([0, 0.5, 0.25]),
      colors: [pick(['red', 'blue', 'green']), pick(['black', 'white'])],
      in_stock: random() < 0.5,
    }),
    wordings: [
      (f) =>
        `The ${f.product} costs $${f.price} and comes in ${f.colors.join(' and ')}. It is ${f.in_stock ? 'in stock' : 'sold out'}.`,
      (f) =>
        `${f.in_stock ? 'In stock now' : 'Out of stock'}: our ${f.product}, in ${f.colors.join(' or ')}, for $${f.price}.`,
      (f) =>
        `For $${f.price} you get the ${f.product} in ${f.colors.join(' or ')}. We have ${f.in_stock ? 'plenty' : 'none'} left.`,
    ],
  },
];

export const EXTRACTIONS = Array.from({ length: 48 }, (_, at) => {
  const { schema, draw, wordings } = TASKS[at % TASKS.length];
  const fields = draw();
  const request = `Extract the facts from the text as one JSON object with the keys ${Object.keys(fields).join(', ')}.`;
  return {
    schema,
    fields,
    prompt: `Text: ${wordings[at % wordings.length](fields)}\n\n${request} Answer with JSON only.`,
  };
});
