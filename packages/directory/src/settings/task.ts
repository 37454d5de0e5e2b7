import { readProse } from '../folder/read'
import { LIMITS } from '../limits'
import { nearest } from '../nearest'
import type { Surroundings } from './block'
import type { Declaration } from './declarations'
import { readPath, refuseFile } from './named-file'
import type { Section } from './section'

/** What a block, such as a schedule, does when it runs. */
export async function readTask(
  { section, body }: Declaration,
  { folder, scriptNames }: Surroundings,
): Promise<{ prompt: string } | { script: string } | undefined> {
  if (body === '') return section.refuse('prompt', { code: 'schedule.no-body' })
  if (body !== undefined) return { prompt: body }

  if (section.has('script')) {
    if (section.has('prompt')) return section.refuse('script', { code: 'schedule.two-tasks' })
    const script = section.text('script')
    if (script === undefined) return undefined
    if (scriptNames.includes(script)) return { script }
    const suggestion = nearest(script, scriptNames)
    return section.refuse('script', { code: 'schedule.no-script', params: { script }, suggestion })
  }

  section.require('prompt', '"prompts/name.md"')
  const path = readPath(section, 'prompt')
  if (path === undefined) return undefined
  try {
    return { prompt: await readProse(folder.root, path, LIMITS.promptBytes) }
  } catch (error) {
    return refuseFile(section, 'prompt', { folder, path, error })
  }
}

/** A QQ group number may be written bare. A longer id has lost digits by now, and needs quotes. */
export function readChannels(section: Section): string[] | undefined {
  const ids = section.list('channels')?.map((id) => (Number.isSafeInteger(id) ? String(id) : id))
  if (ids === undefined) return undefined
  const texts = ids.filter((id) => typeof id === 'string').map((id) => id.trim())
  if (texts.length === ids.length && texts.every(Boolean)) return texts
  return section.refuse('channels', { code: 'setting.not-texts', params: { key: 'channels' } })
}
