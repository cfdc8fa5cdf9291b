// Preloaded into a working copy's Node processes. A port that is written into a `request` step or a dev server's
// proxy would still reach the server that runs the user's checkout.
import net from 'node:net';
import { currentMoves } from '../../plugin/config/own-servers';

const THIS_MACHINE = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|::1)$/;
const moves = currentMoves() ?? {};
const { connect } = net.Socket.prototype;

function moved(port: unknown, host: unknown): unknown {
  const isLocal = typeof host !== 'string' || THIS_MACHINE.test(host);
  return (isLocal && moves[String(port)]?.port) || port;
}

net.Socket.prototype.connect = function (this: net.Socket, ...given: unknown[]) {
  // `net.connect` hands over its arguments as one list.
  const args = Array.isArray(given[0]) ? (given[0] as unknown[]) : given;
  const [first, host] = args;
  const options = typeof first === 'object' && (first as net.TcpSocketConnectOpts | null);
  args[0] = options ? { ...options, port: moved(options.port, options.host) } : moved(first, host);
  return Reflect.apply(connect, this, given) as net.Socket;
};
