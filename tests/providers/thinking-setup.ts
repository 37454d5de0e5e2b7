import { type Request } from '.'

export const say = (text: string) => ({ thinking: `I will say ${text}`, text })
export const call = (name: string, input: object, id?: string) => ({
  thinking: `I need ${name}`,
  calls: [{ name, input, ...(id && { id }) }],
})
export const compute = call('evalJsCode', { code: 'return 1' })
export const agents = { keeper: { 'agent.acl': 'memory {}' } }

/** How many signed thoughts a request gives back, in any protocol. */
export const thoughtsIn = ({ body }: Request) =>
  JSON.stringify(body).match(/"(?:signature|encrypted_content|thoughtSignature)":"(?!skip)/g)
    ?.length ?? 0
