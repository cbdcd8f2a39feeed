/** Numbers from 0 to 1 that the seed decides. */
export function seeded(seed: number) {
  let state = seed * 7919;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}
