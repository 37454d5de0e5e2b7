import { anything, call, flag, text } from './call'

/** Each `try…` gives the id of a run, for `followTrial`. */
export const TRIAL_CALLS = {
  trialOffer: call([text], ({ agentdir, locale }, agent) => agentdir.trial.offer(agent, locale)),
  tryScript: call([text, text, anything], ({ agentdir, runs, operator }, agent, name, inputs) =>
    runs.start((controls) =>
      agentdir.trial.script(agent, name, inputs, { ...controls, caller: operator }),
    ),
  ),
  tryCode: call([text, text], ({ agentdir, runs, operator }, agent, code) =>
    runs.start((controls) => agentdir.trial.code(agent, code, { ...controls, caller: operator })),
  ),
  tryTests: call([text], ({ agentdir, runs, locale }, agent) =>
    runs.start(() => agentdir.trial.tests(agent, locale)),
  ),
  followTrial: call([text], ({ runs }, run) => runs.find(run).progress()),
  answerTrial: call([text, text, flag], ({ runs }, run, question, yes) =>
    runs.find(run).answer(question, yes),
  ),
  stopTrial: call([text], ({ runs }, run) => runs.find(run).stop()),
}
