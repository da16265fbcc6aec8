// The values of Samples.java, as JavaScript would have them.
const times = (length, make) => Array.from({ length }, (_, i) => make(i));

export const order = (id) => ({ id, quantities: [id, 2, 3], tags: ['a', 'b', 'c'] });

export function tree(size) {
  const nodes = times(size, (id) => ({ id, label: `node-${id}`, children: [] }));
  for (let i = 1; i < size; i++) nodes[(i - 1) >> 2].children.push(nodes[i]);
  return nodes[0];
}

export function invoice(id) {
  const address = { street: 'High Street', notes: ['ring twice'] };
  const lines = [];
  for (let i = 0; i < 10; i++) {
    lines.push({ product: { code: 'tea', size: [i, 0.5, 2] }, quantity: i, options: ['gift'] });
  }
  const headers = { currency: 'EUR', channel: 'web' };
  return { id, customer: { name: 'shop', billing: address, shipping: address }, lines, headers };
}

export const document = (rows) =>
  times(rows, (id) => ({
    id,
    name: `row-${id}`,
    active: id % 2 === 0,
    tags: [`tag-${id % 7}`, `tag-${id % 11}`],
    place: { x: id * 0.5, y: id * 0.25 },
  }));

function linkBack(parent) {
  for (const child of parent.children) linkBack(child).children.push(parent);
  return parent;
}

export const cycles = (size) => linkBack(tree(size));

export function chain(links) {
  let next = null;
  for (let i = 0; i < links; i++) next = { payload: [i], next };
  return next;
}

export const columns = (rows) => ({
  numbers: Float64Array.from({ length: rows }, (_, i) => i * 0.5),
  texts: times(rows, (i) => `row-${i}`),
});
