import { setTimeout as sleep } from 'node:timers/promises'
import { unnoticed } from './async'

/** YesImBot takes 0.25 to 10 s (`pacedDelay`). This is just enough to outlast the end of a turn. */
const PACE_MS = 20

/** The wait before one part of a reply. An abort cuts it short. */
export const pace = (signal?: AbortSignal) => unnoticed(() => sleep(PACE_MS, undefined, { signal }))
