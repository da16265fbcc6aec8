setImmediate(() => console.log('called'));
