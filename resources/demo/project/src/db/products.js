const PRODUCTS = new Map([
  ['oolong', { name: 'Oolong', cents: 1299, grams: 100 }],
  ['teapot', { name: 'Teapot', cents: 3450, grams: 900 }],
]);

export function findProduct(id) {
  return PRODUCTS.get(id);
}
