module.exports = (n) => n + 22;
