import type { IncomingMessage } from 'node:http';
import { BlockList, isIPv6 } from 'node:net';

const loopback = new BlockList();
loopback.addSubnet('127.0.0.0', 8);
loopback.addAddress('::1', 'ipv6');

/** Whether a name or an address can only mean this machine. */
export function isLoopback(host: string): boolean {
  return host === 'localhost' || loopback.check(host, isIPv6(host) ? 'ipv6' : 'ipv4');
}

/**
 * The name or address in a request's Host header. Checking it stops DNS rebinding: a foreign page whose name resolves
 * to this machine passes a check of its origin, but not of this.
 */
export function hostNameOf({ headers: { host = '' } }: IncomingMessage): string {
  const name = host.toLowerCase().replace(/:\d+$/, '');
  return /^\[(.*:.*)\]$/.exec(name)?.[1] ?? name;
}
