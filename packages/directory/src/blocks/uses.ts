import type { Block } from '../settings/block'
import type { Section } from '../settings/section'
import { splitPatterns } from '../settings/tool-list'

export interface UsesSettings {
  readonly uses: Uses
}

/** What the agent asks to reach in the bot. None of it works until the operator approves. */
export interface Uses {
  /** Names of bridges, in which `*` stands for any text. */
  readonly bridges: readonly string[]
  /** Names of Koishi commands. */
  readonly commands: readonly string[]
  /** Whether the pictures that those commands give are posted, unless a call says otherwise. */
  readonly postPictures?: boolean
}

/** `uses { … }` */
export const uses = {
  kind: 'uses',
  innerTools: ['command'],
  read: (blocks): UsesSettings => ({ uses: blocks.single(readUses) }),
  offers: ({ uses }) => [...(uses.commands.length > 0 ? ['command'] : []), ...uses.bridges],
} as const satisfies Block<UsesSettings>

function readUses(section: Section): Uses {
  const names = (key: string): string[] => [...new Set(section.texts(key)?.flatMap(splitPatterns))]
  const postPictures = section.boolean('post_pictures')
  return {
    bridges: names('bridges'),
    commands: names('commands'),
    ...(postPictures && { postPictures }),
  }
}
