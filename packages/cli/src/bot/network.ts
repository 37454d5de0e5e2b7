import { once } from 'node:events'
import { type AddressInfo, BlockList, createServer, isIPv6 } from 'node:net'
import { hasCode, messageOf } from '@agentdir/kit'
import { Failure } from '../failure'

const loopback = new BlockList()
loopback.addSubnet('127.0.0.0', 8, 'ipv4')
loopback.addAddress('::1', 'ipv6')

/** Whether only this machine can reach a socket that is bound here. Other names may be anything. */
export function isLoopbackHost(host: string): boolean {
  return host === 'localhost' || loopback.check(host, isIPv6(host) ? 'ipv6' : 'ipv4')
}

/** The address to type into a browser on this machine. */
export function urlOf({ address, family, port }: AddressInfo): string {
  if (address === '0.0.0.0' || address === '::') return `http://127.0.0.1:${port}`
  return family === 'IPv6' ? `http://[${address}]:${port}` : `http://${address}:${port}`
}

/** Koishi would only log that it cannot listen, and run on without a console. */
export async function assertCanListen(host: string, port: number): Promise<void> {
  const probe = createServer()
  try {
    await once(probe.listen(port, host), 'listening')
  } catch (error) {
    const key = hasCode(error, 'EADDRINUSE') ? 'start.port-in-use' : 'start.cannot-listen'
    throw new Failure(key, { host, port, reason: messageOf(error) })
  }
  await once(probe.close(), 'close')
}
