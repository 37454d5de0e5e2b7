import { isIP } from 'node:net'
import ipaddr from 'ipaddr.js'

/** Where Clash and its kin put every name, in fake-ip mode. */
const FAKE_IP = '198.18.0.0/15'
/** All public IPv6 is in here. ipaddr.js also calls the unassigned rest "unicast". */
const GLOBAL_IPV6 = '2000::/3'
/** A name without a dot is `localhost`, or a neighbour in Docker or on the LAN. */
const LOCAL_NAME = /^[^.]+$|\.(?:localhost|local|internal|lan)$/
const LOCAL_RANGES = ['unspecified', 'loopback', 'private', 'uniqueLocal']

/** A URL's `hostname`, without the brackets of an IPv6 address. */
export function unbracketed(hostname: string): string {
  return hostname.replace(/^\[(.*)\]$/, '$1')
}

/** Whether a host says by itself where it is, so that no name server has a say. */
export function isLiteral(hostname: string): boolean {
  return hostname === 'localhost' || isIP(unbracketed(hostname)) !== 0
}

/** Whether an address is on this machine or its network, which a proxy could not reach. */
export function isLocal(url: string): boolean {
  const host = unbracketed(new URL(url).hostname)
  if (!ipaddr.isValid(host)) return LOCAL_NAME.test(host)
  return LOCAL_RANGES.includes(ipaddr.process(host).range())
}

/** Why no connection may go to an address, given the granted hosts; or nothing when one may. */
export function objectionTo(address: string, grantedHosts: readonly string[]): string | undefined {
  if (!ipaddr.isValid(address)) return 'not an IP address'
  const parsed = ipaddr.process(address)
  const range = parsed.range()
  const isIPv4 = parsed.kind() === 'ipv4'
  const isIn = (block: string): boolean => parsed.match(ipaddr.parseCIDR(block))
  if (range === 'unicast' && (isIPv4 || isIn(GLOBAL_IPV6))) return undefined

  const namesIt = (host: string): boolean =>
    host === 'localhost'
      ? range === 'loopback'
      : isLiteral(host) && ipaddr.process(unbracketed(host)).toString() === parsed.toString()
  if (grantedHosts.some(namesIt)) return undefined

  if (isIPv4 && isIn(FAKE_IP)) {
    return (
      'an address that a proxy such as Clash makes up in fake-ip mode. ' +
      "The operator can add the host to the proxy's fake-ip-filter"
    )
  }
  return `not a public address (${range === 'unicast' ? 'reserved' : range}), and not granted itself`
}
