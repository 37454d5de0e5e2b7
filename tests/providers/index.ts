import type { Options } from './service'
import { compatible } from './services/compatible'
import { startStandIn } from './stand-in'

export * from './service'
export type { StandIn, Step } from './stand-in'

export const SERVICES = {
  compatible,
}

export type ServiceName = keyof typeof SERVICES

/** Starts the stand-in for one model service. It refuses what that service is known to refuse. */
export function startProvider(name: ServiceName, options?: Partial<Options> & { id?: string }) {
  return startStandIn(options?.id ?? name, SERVICES[name], options)
}
