// Preloaded into osls, as tests/conftest.py guards only its own process.
const net = require("node:net");

const connect = net.Socket.prototype.connect;
net.Socket.prototype.connect = function (...args) {
  const [options] = args.flat();
  if (options?.host !== "127.0.0.1") {
    console.error(`osls tried to reach ${options?.host}: tests may use only loopback`);
    process.exit(1);
  }
  return connect.apply(this, args);
};
