import { call, text } from './call'

export const ACCESS_CALLS = {
  accessOf: call([text], ({ agentdir }, agent) => agentdir.grants.of(agent)),
  approveRequest: call([text, text], ({ agentdir }, agent, id) =>
    agentdir.grants.approve(agent, id),
  ),
  withdrawRequest: call([text, text], ({ agentdir }, agent, id) =>
    agentdir.grants.withdraw(agent, id),
  ),
  withdrawAllRequests: call([text], ({ agentdir }, agent) => agentdir.grants.withdrawAll(agent)),
  setVariable: call([text, text, text], ({ agentdir }, agent, name, value) =>
    agentdir.grants.setVariable(agent, name, value),
  ),
  inheritVariable: call([text, text], ({ agentdir }, agent, name) =>
    agentdir.grants.inheritVariable(agent, name),
  ),
  clearVariable: call([text, text], ({ agentdir }, agent, name) =>
    agentdir.grants.clearVariable(agent, name),
  ),
}
