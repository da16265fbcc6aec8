// The one cell says whose turn it is.
exports.pass = (cell, turn) => {
  Atomics.store(cell, 0, turn);
  Atomics.notify(cell, 0);
};

exports.waitWhile = (cell, turn) => {
  while (Atomics.load(cell, 0) === turn) Atomics.wait(cell, 0, turn);
};
