import { call, text } from './call'

export const AGENT_CALLS = {
  agentNames: call([], ({ agentdir }) => agentdir.list().map(({ name }) => name)),
  agentOverviews: call([], ({ agentdir }) => agentdir.status.agents()),
  agentSummary: call([text], ({ agentdir, locale }, agent) => agentdir.status.agent(agent, locale)),
  concerns: call([], ({ agentdir, locale }) => agentdir.status.concerns(locale)),
  retryModel: call([text], ({ agentdir, locale }, model) =>
    agentdir.models.test(model, { locale }),
  ),
  settingProblems: call([], ({ agentdir, locale }) => agentdir.status.settingProblems(locale)),
}
