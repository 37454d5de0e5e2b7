import { type ChildProcess, fork } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Actions } from './stage'
import type { SubjectName } from './subjects'

/** Has a subject's process do something. */
export type Stage = <Name extends keyof Actions>(
  name: Name,
  ...inputs: Parameters<Actions[Name]>
) => Promise<Awaited<ReturnType<Actions[Name]>>>

/** agentdir, and the subject that it is measured beside. */
export type Pair<T> = Record<'other' | 'agentdir', T>

function nextMessage<T>(child: ChildProcess): Promise<T> {
  return new Promise((resolve, reject) => {
    const fail = () => reject(new Error(`${child.spawnargs.at(-1)} has ended: see above`))
    child.once('exit', fail).once('message', (message) => {
      child.off('exit', fail)
      resolve(message as T)
    })
  })
}

/** Runs `work` with a new model and two subjects, each in a process of its own. */
export async function withStages<T>(
  beside: SubjectName,
  work: (stages: Pair<Stage>) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'agentdir-bench-'))
  const children: ChildProcess[] = []

  function launch(file: string): ChildProcess {
    const execArgv = ['--expose-gc', '--require', 'tsx/cjs']
    const child = fork(join(__dirname, file), { execArgv })
    children.push(child)
    return child
  }

  async function open(subject: SubjectName): Promise<Stage> {
    const child = launch('stage.ts')
    const stage: Stage = async (...request) => {
      child.send(request)
      return (await nextMessage<{ result: never }>(child)).result
    }
    await stage('start', subject, await mkdtemp(join(folder, subject)), await modelUrl)
    return stage
  }

  const modelUrl = nextMessage<string>(launch('model.ts'))
  try {
    const [other, agentdir] = await Promise.all([open(beside), open('agentdir')])
    return await work({ other, agentdir })
  } finally {
    await Promise.all(children.map((child) => child.kill() && once(child, 'exit')))
    await rm(folder, { recursive: true })
  }
}
