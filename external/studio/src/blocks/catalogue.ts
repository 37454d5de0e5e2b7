import { type Block, block, paint, type Shape } from './block'
import { FAMILIES } from './families'
import { SINGLES } from './singles'

/** Minecraft 1.20.4, whose ids the catalogue has. Later games upgrade what carries this number. */
export const DATA_VERSION = 3700

export const CATALOGUE: ReadonlyMap<string, Block> = new Map(
  [...SINGLES, ...FAMILIES].map((entry) => [entry.id, entry]),
)

/** What other versions of the game call a block, and the kinds of air. */
export const ALIASES: ReadonlyMap<string, string> = new Map([
  ['cave_air', 'air'],
  ['void_air', 'air'],
  ['grass', 'short_grass'],
  ['grass_path', 'dirt_path'],
  ['iron_chain', 'chain'],
])

const NEUTRAL = paint('polished', 0xb0aaa2)

const SHAPE_BY_NAME: [RegExp, Shape][] = [
  [/_stairs$/, 'stairs'],
  [/_slab$/, 'slab'],
  [/_fence$/, 'fence'],
  [/_wall$/, 'wall'],
  [/_(pane|bars)$/, 'pane'],
  [/_door$/, 'door'],
  [/_trapdoor$/, 'trapdoor'],
  [/_wall_(sign|banner)$/, 'button'],
  [/(_carpet|_plate|rail|_wire|_petals)$/, 'carpet'],
  [/^potted_|(candle|_sapling|_head|_skull|_sign|_banner|torch|lever)$/, 'pot'],
  [/^(barrier|light|structure_void)$/, 'air'],
]

/** An id that only an import can bring is grey, in the shape that its name suggests. */
export function findBlock(id: string): Block {
  const known = CATALOGUE.get(id)
  if (known) return known
  const shape = SHAPE_BY_NAME.find(([name]) => name.test(id))?.[1] ?? 'cube'
  return block(id, shape, NEUTRAL)
}
