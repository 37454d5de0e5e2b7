import { postUpdate } from './post-update'
import { completeRequests, readRequests } from './request-tools'
import { waitForInput } from './wait-for-input'

export { Collaboration } from './collaboration'
export { COLLABORATION_RULES } from './rules'

export const COLLABORATION_TOOLS = [postUpdate, readRequests, completeRequests, waitForInput]
