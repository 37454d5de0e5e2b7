import { setTimeout as sleep } from 'node:timers/promises'
import type { Agentdir } from 'koishi-plugin-agentdir'
import type { BotLoader } from '../bot/loader'
import { environmentProblem } from '../model'
import { fault, type Finding, note, ok, warning } from './finding'

const TEST_SECONDS = 40

async function testModel(agentdir: Agentdir, model: string, locale: string): Promise<Finding> {
  const late = sleep(TEST_SECONDS * 1000, undefined, { ref: false })
  const test = await Promise.race([agentdir.models.test(model, { locale }), late])
  if (!test) return fault('model-slow', { model, seconds: TEST_SECONDS })
  if (test.ok) return ok('model', { model, ms: test.ms })
  const { cause, text: advice, detail = '' } = test.problem
  if (cause === 'unsupported') return note('model-fails', { model, advice })
  return fault(detail ? 'model-refuses' : 'model-fails', { model, advice, detail })
}

/** Calls the default model, its fallbacks, and the models of the agents that are bound. */
export async function examineModels(
  agentdir: Agentdir,
  loader: BotLoader,
  locale: string,
): Promise<Finding[]> {
  const { host } = await agentdir.status.setup()
  if (!host.isRunning) return [fault('no-host')]

  const bound = (await agentdir.status.agents()).filter(({ isBound }) => isBound)
  const own = await Promise.all(
    bound.map(async ({ name }) => (await agentdir.status.agent(name)).model),
  )
  const needed = new Set([host.model?.name, ...own].flatMap((model) => model || []))
  const { fallbackModel, fallbackModels } = loader.configOf('agentdir-host') ?? {}
  const models = new Set<string>([
    ...needed,
    ...[fallbackModel, fallbackModels].flat().filter(Boolean),
  ])

  // Read first, since a test that succeeds makes a model count as working.
  const health = agentdir.models.health({ locale })
  const findings = await Promise.all(
    [...models].map(async (model) => {
      const tested = await testModel(agentdir, model, locale)
      return tested.level === 'fault' && !needed.has(model)
        ? warning(tested.key, tested.params)
        : tested
    }),
  )
  for (const { model, state, lastFailure, warning: doubt } of health) {
    // Without the service's own words, which may quote a member.
    for (const problem of [doubt, state !== 'working' && lastFailure]) {
      if (!problem || findings.some(({ params }) => params.advice === problem.text)) continue
      findings.push(warning('model-lately', { model, advice: problem.text }))
    }
  }

  const advice = environmentProblem()
  if (advice) findings.push(warning('environment', { advice }))
  if (!host.model && (own.length === 0 || own.includes(undefined))) findings.push(fault('no-model'))
  return findings
}
