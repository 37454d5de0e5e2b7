import type { Access } from 'koishi-plugin-agentdir'
import type { Call } from '../call'

export function accessOf({ agentdir }: Call, agent: string): Access {
  return agentdir.grants.of(agent)
}

export function approveRequest({ agentdir }: Call, agent: string, id: string): Promise<boolean> {
  return agentdir.grants.approve(agent, id)
}

export function withdrawRequest({ agentdir }: Call, agent: string, id: string): Promise<void> {
  return agentdir.grants.withdraw(agent, id)
}

export function withdrawAllRequests({ agentdir }: Call, agent: string): Promise<void> {
  return agentdir.grants.withdrawAll(agent)
}

export function setVariable(
  { agentdir }: Call,
  agent: string,
  name: string,
  value: string,
): Promise<void> {
  return agentdir.grants.setVariable(agent, name, value)
}

export function inheritVariable({ agentdir }: Call, agent: string, name: string): Promise<void> {
  return agentdir.grants.inheritVariable(agent, name)
}

export function clearVariable({ agentdir }: Call, agent: string, name: string): Promise<void> {
  return agentdir.grants.clearVariable(agent, name)
}
