import { AXIS, type Block, block, FACING, paint, type Shape } from './block'
import type { Pattern } from './patterns'

const WOODS: [name: string, planks: number, bark: number, leaves: number][] = [
  ['oak', 0xb8935a, 0x6e5433, 0x4f9433],
  ['spruce', 0x7a5833, 0x45301b, 0x38663f],
  ['birch', 0xd6c48a, 0xdedcd2, 0x7ba849],
  ['jungle', 0xb07d56, 0x5c4720, 0x3c9c28],
  ['acacia', 0xb55f35, 0x6b645a, 0x6f9630],
  ['dark_oak', 0x4c331b, 0x3c2d1a, 0x3a7527],
  ['mangrove', 0x7c3832, 0x57432a, 0x55872b],
  ['cherry', 0xe4b5ad, 0x3b232e, 0xf0b0cd],
]

const FUNGI: [name: string, planks: number, bark: number][] = [
  ['crimson', 0x6f344c, 0x611c22],
  ['warped', 0x2e706b, 0x3a3c52],
]

function carpentry(wood: string, color: number): Block[] {
  const planks = paint('planks', color)
  return [
    block(`${wood}_planks`, 'cube', planks),
    block(`${wood}_stairs`, 'stairs', planks),
    block(`${wood}_slab`, 'slab', planks),
    block(`${wood}_fence`, 'fence', planks),
    block(`${wood}_fence_gate`, 'gate', planks),
    block(`${wood}_door`, 'door', paint('panel', color)),
    block(`${wood}_trapdoor`, 'trapdoor', paint('panel', color)),
    block(`${wood}_button`, 'button', planks),
    block(`${wood}_pressure_plate`, 'plate', planks),
  ]
}

/** `log` shows its rings, `wood` has bark all round, and either can be stripped. */
function trunks(log: string, wood: string, inside: number, outside: number): Block[] {
  const bark = paint(log === 'birch_log' ? 'birch' : 'bark', outside)
  const bare = paint('grain', inside)
  const properties = AXIS
  return [
    block(log, 'cube', bark, { properties, end: paint('rings', inside, outside) }),
    block(wood, 'cube', bark, { properties }),
    block(`stripped_${log}`, 'cube', bare, { properties, end: paint('rings', inside) }),
    block(`stripped_${wood}`, 'cube', bare, { properties }),
  ]
}

const SLAB: Shape[] = ['slab']
const STEPS: Shape[] = ['stairs', 'slab']
const ALL: Shape[] = ['stairs', 'slab', 'wall']
const MOSS = 0x5d7d3a

const STONES: [id: string, pattern: Pattern, color: number, cuts: Shape[], accent?: number][] = [
  ['stone', 'rock', 0x858585, STEPS],
  ['smooth_stone', 'polished', 0xa3a3a3, SLAB],
  ['cobblestone', 'cobble', 0x838282, ALL],
  ['mossy_cobblestone', 'cobble', 0x7b8076, ALL, MOSS],
  ['stone_bricks', 'masonry', 0x868585, ALL],
  ['mossy_stone_bricks', 'masonry', 0x7e827a, ALL, MOSS],
  ['cracked_stone_bricks', 'masonry', 0x7c7b7b, [], 0x606060],
  ['chiseled_stone_bricks', 'chiseled', 0x818080, []],
  ['granite', 'speckles', 0x9a6b59, ALL],
  ['polished_granite', 'polished', 0x9e6e5b, STEPS],
  ['diorite', 'speckles', 0xc2c2c3, ALL],
  ['polished_diorite', 'polished', 0xc6c7c9, STEPS],
  ['andesite', 'speckles', 0x8b8b8c, ALL],
  ['polished_andesite', 'polished', 0x888b8a, STEPS],
  ['cobbled_deepslate', 'cobble', 0x505055, ALL],
  ['polished_deepslate', 'polished', 0x4b4b4e, ALL],
  ['deepslate_bricks', 'masonry', 0x4c4c50, ALL],
  ['deepslate_tiles', 'tiles', 0x3d3e44, ALL],
  ['chiseled_deepslate', 'chiseled', 0x3a3a3c, []],
  ['bricks', 'bricks', 0xa2543f, ALL, 0xb5a69a],
  ['mud_bricks', 'masonry', 0x8f6c51, ALL],
  ['sandstone', 'strata', 0xdccfa0, ALL],
  ['smooth_sandstone', 'plain', 0xe1d6ab, STEPS],
  ['cut_sandstone', 'polished', 0xdbcfa1, SLAB],
  ['chiseled_sandstone', 'chiseled', 0xd9cc9d, []],
  ['red_sandstone', 'strata', 0xb96422, ALL],
  ['smooth_red_sandstone', 'plain', 0xb76323, STEPS],
  ['cut_red_sandstone', 'polished', 0xbd6724, SLAB],
  ['chiseled_red_sandstone', 'chiseled', 0xb6601e, []],
  ['quartz_block', 'polished', 0xece6df, STEPS],
  ['smooth_quartz', 'plain', 0xeee8e1, STEPS],
  ['quartz_bricks', 'masonry', 0xeae4dc, []],
  ['chiseled_quartz_block', 'chiseled', 0xe8e3da, []],
  ['prismarine', 'cobble', 0x63a198, ALL],
  ['prismarine_bricks', 'masonry', 0x64ad9f, STEPS],
  ['dark_prismarine', 'tiles', 0x366151, STEPS],
  ['nether_bricks', 'bricks', 0x381c21, ALL],
  ['red_nether_bricks', 'bricks', 0x520d10, ALL],
  ['blackstone', 'rock', 0x2e282e, ALL],
  ['polished_blackstone', 'polished', 0x38333c, ALL],
  ['polished_blackstone_bricks', 'masonry', 0x353038, ALL],
  ['end_stone_bricks', 'masonry', 0xdbe1a4, ALL],
  ['purpur_block', 'tiles', 0xab7fab, STEPS],
  ['bamboo_mosaic', 'tiles', 0xc2ad50, STEPS],
]

function stonework([id, pattern, color, cuts, accent]: (typeof STONES)[number]): Block[] {
  const stone = paint(pattern, color, accent)
  const stem = id.replace(/(_block|s)$/, '')
  return [block(id, 'cube', stone), ...cuts.map((cut) => block(`${stem}_${cut}`, cut, stone))]
}

const COPPERS: [age: string, color: number][] = [
  ['', 0xc36d50],
  ['exposed_', 0xa37e69],
  ['weathered_', 0x6d9a70],
  ['oxidized_', 0x53a487],
]

function coppers(age: string, color: number): Block[] {
  return ['', 'waxed_'].flatMap((wax) => [
    block(wax + (age ? `${age}copper` : 'copper_block'), 'cube', paint('polished', color)),
    ...stonework([`${wax}${age}cut_copper`, 'tiles', color, STEPS]),
  ])
}

const DYES: [name: string, wool: number, concrete: number, terracotta: number][] = [
  ['white', 0xeceeee, 0xd9dede, 0xd3b4a2],
  ['light_gray', 0x909089, 0x7f7f76, 0x886c62],
  ['gray', 0x41464a, 0x383b40, 0x3b2b25],
  ['black', 0x18181d, 0x0c0e13, 0x271812],
  ['brown', 0x74492a, 0x623d21, 0x4e3424],
  ['red', 0xa52a24, 0x922222, 0x903e30],
  ['orange', 0xf17916, 0xe16304, 0xa35527],
  ['yellow', 0xf8c82b, 0xf1b117, 0xbb8625],
  ['lime', 0x72ba1c, 0x60aa1a, 0x687636],
  ['green', 0x566f1d, 0x4a5d25, 0x4d542b],
  ['cyan', 0x178b92, 0x167889, 0x575c5c],
  ['light_blue', 0x3cb0da, 0x258ac8, 0x726d8b],
  ['blue', 0x363b9f, 0x2e3091, 0x4b3c5c],
  ['purple', 0x7b2bad, 0x66219d, 0x774757],
  ['magenta', 0xbe46b5, 0xaa32a0, 0x96596e],
  ['pink', 0xee8fae, 0xd66690, 0xa34f50],
]

function dyed([dye, wool, concrete, terracotta]: (typeof DYES)[number]): Block[] {
  const cloth = paint('wool', wool)
  const glass = paint('stained', wool)
  return [
    block(`${dye}_wool`, 'cube', cloth),
    block(`${dye}_carpet`, 'carpet', cloth),
    block(`${dye}_bed`, 'bed', cloth),
    block(`${dye}_concrete`, 'cube', paint('plain', concrete)),
    block(`${dye}_concrete_powder`, 'cube', paint('sand', wool), { falls: true }),
    block(`${dye}_terracotta`, 'cube', paint('plain', terracotta)),
    block(`${dye}_glazed_terracotta`, 'cube', paint('glazed', wool), { properties: FACING }),
    block(`${dye}_stained_glass`, 'glass', glass),
    block(`${dye}_stained_glass_pane`, 'pane', glass),
  ]
}

/** The blocks that come in every wood, stone, age or dye. */
export const FAMILIES: Block[] = [
  ...WOODS.flatMap(([wood, planks, bark, leaves]) => [
    ...carpentry(wood, planks),
    ...trunks(`${wood}_log`, `${wood}_wood`, planks, bark),
    block(`${wood}_leaves`, 'leaves', paint('leaves', leaves)),
  ]),
  ...FUNGI.flatMap(([wood, planks, bark]) => [
    ...carpentry(wood, planks),
    ...trunks(`${wood}_stem`, `${wood}_hyphae`, planks, bark),
  ]),
  ...carpentry('bamboo', 0xc6b053),
  ...STONES.flatMap(stonework),
  ...COPPERS.flatMap(([age, color]) => coppers(age, color)),
  ...DYES.flatMap(dyed),
]
