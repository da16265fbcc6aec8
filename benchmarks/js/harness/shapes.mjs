/** Schedules a callback that schedules itself again, `operations` times in all. */
export function relay(operations, schedule) {
  return new Promise((done) => {
    let count = 0;
    const step = () => (++count < operations ? schedule(step) : done(count));
    schedule(step);
  });
}

/** Shares the operations among concurrent calls of `body`, and sums what they complete. */
export async function concurrently(bodies, operations, body) {
  const counts = await Promise.all(Array.from({ length: bodies }, () => body(operations / bodies)));
  return counts.reduce((sum, count) => sum + count);
}
