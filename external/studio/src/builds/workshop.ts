import type { Context } from 'koishi'
import type { DocumentEdit, DocumentKind, DocumentPlace } from 'koishi-plugin-agentdir'
import { type Angle, DEFAULT_ANGLE } from '../render/angles'
import { halved } from '../render/halved'
import { toChat } from '../shared/command'
import { clientIn, clientOf, type JobThread } from '../thread'
import { BuildError } from './errors'
import type { BuildJobs, Content, Edited, PictureRequest } from './jobs'

export const KIND = 'studio.build'
export const DEFAULT_NAME = 'build'
const FRAMES_A_JOB = 4

type Rest<Job extends keyof BuildJobs> = BuildJobs[Job] extends (
  c: Content,
  ...rest: infer Args
) => unknown
  ? Args
  : never

/** One revision of a build, for whoever opened it. */
export interface OpenBuild {
  name: string
  /** 0 while there is no such build. */
  revision: number
  last?: DocumentEdit
  /** Has the worker thread do a job on this revision. */
  run<Job extends keyof BuildJobs>(
    job: Job,
    ...args: Rest<Job>
  ): Promise<ReturnType<BuildJobs[Job]>>
  /** Stores a job's result as one step, unless it changed nothing. Gives the revision after. */
  save(edited: Edited, summary: string): Promise<number>
}

/** Joins the documents, where builds are kept, to the thread that works on them. */
export class Workshop {
  constructor(
    readonly ctx: Context,
    private readonly thread: JobThread<BuildJobs>,
  ) {}

  /** The names of a channel's builds, the last changed first. */
  async list(where: DocumentPlace): Promise<string[]> {
    const documents = await this.ctx.agentdir.documents.list(where)
    return documents.filter(({ kind }) => kind === KIND).map(({ name }) => name)
  }

  async open(where: DocumentPlace, name: string): Promise<OpenBuild> {
    const { documents } = this.ctx.agentdir
    const found = await documents.read(where, name)
    if (found && found.kind !== KIND) {
      const message = `"${name}" is a document of the kind "${found.kind}". Choose another name.`
      throw new BuildError('other-kind', message, { name })
    }

    const { revision = 0, content, last } = found ?? {}
    const client = clientOf(where)
    return {
      name: found?.name ?? name,
      revision,
      last,
      run: (job, ...args) => this.thread.run(client, job, ...([content, ...args] as never)),
      async save({ content }, summary) {
        if (!content) return revision
        const change = { name, revision, kind: KIND, content, summary }
        return (await documents.change(where, change)).revision
      },
    }
  }
}

/** A job for each angle, since a large build takes seconds: other channels get their turn between. */
export async function drawAngles(
  build: OpenBuild,
  angles: Angle[],
  request: PictureRequest,
): Promise<Uint8Array[]> {
  const pictures = []
  for (const angle of angles) pictures.push(await build.run('picture', angle, request))
  return pictures
}

/**
 * A few frames at a time, so that other channels get their turn between. A slow or busy machine
 * draws fewer of them, to be done in about `ms`.
 */
export async function filmTour(build: OpenBuild, ms: number): Promise<Uint8Array> {
  const deadline = Date.now() + ms
  let shots = await build.run('shots')
  const start = Date.now()
  const frames = []
  while (shots.length > 0) {
    frames.push(...(await build.run('frames', shots.splice(0, FRAMES_A_JOB))))
    const affordable = ((deadline - Date.now()) * frames.length) / (Date.now() - start)
    // The first frames are slow while the code is cold, so they prove little.
    if (frames.length > FRAMES_A_JOB && shots.length > affordable) shots = halved(shots)
  }
  return build.run('gif', frames)
}

export const schemFile = (name: string, bytes: Uint8Array) => ({
  name: `${name}.schem`,
  bytes,
})

/** What core shows and publishes of a build. Marks are working notes, so the picture has none. */
export function buildKind(thread: JobThread<BuildJobs>): DocumentKind {
  return {
    // Or the agent could undo a restricting mark, or build past it with a person's command.
    bridgesOnly: true,
    picture: ({ content }, channel) =>
      thread
        .run(clientIn(channel), 'picture', content, DEFAULT_ANGLE, { showMarks: false })
        .catch(toChat),
    file: async ({ name, content }, channel) =>
      schemFile(name, await thread.run(clientIn(channel), 'exportSchem', content).catch(toChat)),
  }
}
